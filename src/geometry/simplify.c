#include "geometry/simplify.h"

#include <meshoptimizer.h>
#include <stdlib.h>

enum { FEWEST_KEPT = 24 }; // Primitives per submesh. Fewer triangles cannot hold a shape.

// One submesh's triangles with only the vertices they use, so that the work is proportional to the
// submesh's size.
typedef struct local_mesh {
    const struct mesh *mesh;
    uint32_t *remap; // Mesh vertex to local vertex. Valid only where `sources` maps back.
    ARRAY(float3) positions;
    index_array sources; // For each vertex here, a corner of the mesh that uses it.
    index_array indices, kept;
} local_mesh;

static bool copy_attribute(const struct mesh *mesh, attribute which, size_t corner,
                           struct mesh *lod) {
    return mesh_copy_value(mesh, which, mesh_index(mesh, which, corner), lod);
}

// A missing normal is copied as zero, for fill_in_normals. Tangents are left to the shader.
static bool copy_corner(const struct mesh *mesh, size_t corner, struct mesh *lod) {
    return copy_attribute(mesh, POSITION, corner, lod) &&
           copy_attribute(mesh, NORMAL, corner, lod) &&
           (mesh->colors.count == 0 || copy_attribute(mesh, COLOR, corner, lod)) &&
           (mesh->uvs.count == 0 || copy_attribute(mesh, UV, corner, lod)) &&
           (mesh->second_uvs.count == 0 ||
            ARRAY_PUSH(lod->second_uvs,
                       mesh->second_uvs.items[mesh_index(mesh, POSITION, corner)]));
}

static bool subsample(const struct mesh *mesh, const struct submesh *submesh, size_t wanted,
                      struct mesh *lod) {
    for (size_t i = 0; i < wanted * submesh->kind; i++) {
        // Jitter the samples, since a fixed step would alias with the rows of a scan.
        size_t kept = i / submesh->kind;
        size_t jitter =
            (size_t)((kept * kept * 0x9e3779b97f4a7c15U) >> 32) % (submesh->count / wanted);
        size_t primitive = kept * submesh->count / wanted + jitter;
        if (!copy_corner(
                mesh, submesh->first_corner + primitive * submesh->kind + i % submesh->kind, lod)) {
            return false;
        }
    }
    return mesh_extend(lod, submesh->kind, submesh->material, wanted);
}

static bool extract_submesh(const struct mesh *mesh, const struct submesh *submesh,
                            local_mesh *local) {
    size_t corners = 3 * submesh->count;
    size_t most = corners < mesh->positions.count ? corners : mesh->positions.count;
    local->positions.count = local->sources.count = 0;
    if (!ARRAY_RESERVE(local->positions, most) || !ARRAY_RESERVE(local->sources, most) ||
        !ARRAY_RESERVE(local->indices, corners) || !ARRAY_RESERVE(local->kept, corners)) {
        return false;
    }
    for (size_t i = 0; i < corners; i++) {
        size_t vertex = mesh_index(mesh, POSITION, submesh->first_corner + i);
        uint32_t *place = &local->remap[vertex];
        if (*place >= local->sources.count ||
            mesh_index(mesh, POSITION, local->sources.items[*place]) != vertex) {
            *place = (uint32_t)local->sources.count;
            local->sources.items[local->sources.count++] = (uint32_t)(submesh->first_corner + i);
            local->positions.items[local->positions.count++] = mesh->positions.items[vertex];
        }
        local->indices.items[i] = *place;
    }
    return true;
}

// Vertex clustering fits a grid to all the positions, so one distant outlier would make it too
// coarse.
static void clamp_outliers(local_mesh *local) {
    enum { SAMPLE_SIZE = 1000, LEFT_OUT = 5 };
    if (local->positions.count < SAMPLE_SIZE) {
        return;
    }
    float(*positions)[3] = (float(*)[3])local->positions.items;
    float samples[3][SAMPLE_SIZE];
    float size = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < SAMPLE_SIZE; i++) {
            samples[axis][i] = positions[i * local->positions.count / SAMPLE_SIZE][axis];
        }
        qsort(samples[axis], SAMPLE_SIZE, sizeof(float), compare_floats);
        size = fmaxf(size, samples[axis][SAMPLE_SIZE - 1 - LEFT_OUT] - samples[axis][LEFT_OUT]);
    }
    for (size_t i = 0; i < 3 * local->positions.count; i++) {
        float middle = samples[i % 3][SAMPLE_SIZE / 2];
        float *value = &positions[i / 3][i % 3];
        *value = fminf(fmaxf(*value, middle - 2 * size), middle + 2 * size);
    }
}

static void swap_index_buffers(local_mesh *local) {
    index_array spare = local->indices;
    local->indices = local->kept;
    local->kept = spare;
}

// Like collapse_edges, simplifies `local->indices` and returns the new number of corners.
static size_t cluster_vertices(local_mesh *local, size_t corners, size_t wanted) {
    corners = meshopt_simplifySloppy(local->kept.items, local->indices.items, corners,
                                     &local->positions.items->x, local->positions.count,
                                     sizeof(float3), wanted, 1, NULL);
    swap_index_buffers(local);
    return corners;
}

// meshopt_simplify's cost grows with the vertex count, so unused vertices are dropped first.
static size_t collapse_edges(local_mesh *local, size_t corners, size_t wanted) {
    size_t used =
        meshopt_optimizeVertexFetch(local->sources.items, local->indices.items, corners,
                                    local->sources.items, local->sources.count, sizeof(uint32_t));
    local->sources.count = local->positions.count = used;
    for (size_t i = 0; i < used; i++) {
        local->positions.items[i] =
            local->mesh->positions
                .items[mesh_index(local->mesh, POSITION, local->sources.items[i])];
    }
    corners =
        meshopt_simplify(local->kept.items, local->indices.items, corners,
                         &local->positions.items->x, used, sizeof(float3), wanted, 1, 0, NULL);
    swap_index_buffers(local);
    return corners;
}

// Vertex clustering is fast and needs no welding, but gives a rough result. Edge collapse preserves
// the shape, but may not reach the target.
static size_t reduce(local_mesh *local, size_t corners, size_t wanted) {
    clamp_outliers(local);
    corners = cluster_vertices(local, corners, 16 * wanted < corners ? 16 * wanted : corners);
    corners = corners > wanted ? collapse_edges(local, corners, wanted) : corners;
    return corners > 2 * wanted ? cluster_vertices(local, corners, wanted) : corners;
}

static bool simplify_triangles(const struct mesh *mesh, const struct submesh *submesh,
                               size_t wanted, local_mesh *local, struct mesh *lod) {
    if (!extract_submesh(mesh, submesh, local)) {
        return false;
    }
    size_t corners = reduce(local, 3 * submesh->count, 3 * wanted);
    for (size_t i = 0; i < corners; i++) {
        if (!copy_corner(mesh, local->sources.items[local->indices.items[i]], lod)) {
            return false;
        }
    }
    // Small disconnected triangles, such as leaves, can all collapse. Subsample those instead.
    return corners > 0 ? mesh_extend(lod, TRIANGLES, submesh->material, corners / 3)
                       : subsample(mesh, submesh, wanted, lod);
}

static void fill_in_normals(struct mesh *lod, const struct submesh *submesh) {
    for (size_t corner = 0; submesh->kind == TRIANGLES && corner < 3 * submesh->count; corner++) {
        size_t first = submesh->first_corner + corner / 3 * 3;
        pvy_vec3 origin = mesh_position(lod, first);
        float3 *normal = &lod->normals.items[submesh->first_corner + corner];
        if (pvy_length(widen(*normal)) == 0) {
            *normal =
                narrow(pvy_unit(pvy_cross(pvy_subtract(mesh_position(lod, first + 1), origin),
                                          pvy_subtract(mesh_position(lod, first + 2), origin))));
        }
    }
}

bool mesh_simplify(const struct mesh *mesh, double fraction, struct mesh *lod) {
    *lod = (struct mesh){.origin = mesh->origin};
    local_mesh local = {.mesh = mesh,
                        .remap = calloc(mesh->positions.count + 1, sizeof *local.remap)};
    bool made = local.remap != NULL;
    for (size_t i = 0; made && i < mesh->submeshes.count; i++) {
        const struct submesh *submesh = &mesh->submeshes.items[i];
        size_t wanted = (size_t)fmin(fmax(fraction * (double)submesh->count, FEWEST_KEPT),
                                     (double)submesh->count);
        made = submesh->kind == TRIANGLES && wanted < submesh->count
                   ? simplify_triangles(mesh, submesh, wanted, &local, lod)
                   : subsample(mesh, submesh, wanted, lod);
    }
    for (size_t i = 0; made && i < lod->submeshes.count; i++) {
        fill_in_normals(lod, &lod->submeshes.items[i]);
    }
    free(local.remap);
    free(local.positions.items);
    free(local.sources.items);
    free(local.indices.items);
    free(local.kept.items);
    return made;
}
