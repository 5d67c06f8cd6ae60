#include "geometry/simplify.h"

#include <meshoptimizer.h>
#include <stdlib.h>

enum { FEWEST_KEPT = 24 }; // Of a part's primitives: fewer triangles have no shape left.

// One part's triangles with only their own vertices, so that the work follows the part's size.
typedef struct extract {
    const struct mesh *mesh;
    uint32_t *places; // For each of the mesh's vertices, its place here, if `sources` agrees.
    ARRAY(float3) positions;
    index_array sources; // For each vertex here, a corner of the mesh that uses it.
    index_array indices, kept;
} extract;

// A corner that lacks the attribute gets zeros.
#define COPY_VALUE(values, which)                                                                  \
    (mesh->values.count == 0 ||                                                                    \
     ARRAY_PUSH(lod->values, mesh_index(mesh, which, corner) < mesh->values.count                  \
                                 ? mesh->values.items[mesh_index(mesh, which, corner)]             \
                                 : (__typeof__(*mesh->values.items)){0}))

static bool copy_corner(const struct mesh *mesh, size_t corner, struct mesh *lod) {
    return COPY_VALUE(positions, POSITION) && COPY_VALUE(colors, COLOR) &&
           (mesh->normals.count ? COPY_VALUE(normals, NORMAL)
                                : ARRAY_PUSH(lod->normals, (float3){0})) &&
           COPY_VALUE(uvs, UV);
}

static bool thin_out(const struct mesh *mesh, const struct submesh *submesh, size_t wanted,
                     struct mesh *lod) {
    for (size_t i = 0; i < wanted * submesh->kind; i++) {
        // A fixed step would keep pace with the rows of a scan.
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

static bool extract_submesh(const struct mesh *mesh, const struct submesh *submesh, extract *own) {
    size_t corners = 3 * submesh->count;
    size_t most = corners < mesh->positions.count ? corners : mesh->positions.count;
    own->positions.count = own->sources.count = 0;
    if (!ARRAY_RESERVE(own->positions, most) || !ARRAY_RESERVE(own->sources, most) ||
        !ARRAY_RESERVE(own->indices, corners) || !ARRAY_RESERVE(own->kept, corners)) {
        return false;
    }
    for (size_t i = 0; i < corners; i++) {
        size_t vertex = mesh_index(mesh, POSITION, submesh->first_corner + i);
        uint32_t *place = &own->places[vertex];
        if (*place >= own->sources.count ||
            mesh_index(mesh, POSITION, own->sources.items[*place]) != vertex) {
            *place = (uint32_t)own->sources.count;
            own->sources.items[own->sources.count++] = (uint32_t)(submesh->first_corner + i);
            own->positions.items[own->positions.count++] = mesh->positions.items[vertex];
        }
        own->indices.items[i] = *place;
    }
    return true;
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// Merging lays a grid over all the positions, which one far speck would make too coarse.
static void pull_in_strays(extract *own) {
    enum { SAMPLE_SIZE = 1000, LEFT_OUT = 5 };
    if (own->positions.count < SAMPLE_SIZE) {
        return;
    }
    float(*positions)[3] = (float(*)[3])own->positions.items;
    float samples[3][SAMPLE_SIZE];
    float size = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < SAMPLE_SIZE; i++) {
            samples[axis][i] = positions[i * own->positions.count / SAMPLE_SIZE][axis];
        }
        qsort(samples[axis], SAMPLE_SIZE, sizeof(float), compare_floats);
        size = fmaxf(size, samples[axis][SAMPLE_SIZE - 1 - LEFT_OUT] - samples[axis][LEFT_OUT]);
    }
    for (size_t i = 0; i < 3 * own->positions.count; i++) {
        float middle = samples[i % 3][SAMPLE_SIZE / 2];
        float *value = &positions[i / 3][i % 3];
        *value = fminf(fmaxf(*value, middle - 2 * size), middle + 2 * size);
    }
}

static void take_kept(extract *own) {
    index_array spare = own->indices;
    own->indices = own->kept;
    own->kept = spare;
}

// Each step takes what the one before has kept, and returns how many corners it keeps.
static size_t merge_by_place(extract *own, size_t corners, size_t wanted) {
    corners = meshopt_simplifySloppy(own->kept.items, own->indices.items, corners,
                                     &own->positions.items->x, own->positions.count, sizeof(float3),
                                     wanted, 1, NULL);
    take_kept(own);
    return corners;
}

// Its work follows the number of vertices, so those that are no longer used are dropped first.
static size_t collapse_edges(extract *own, size_t corners, size_t wanted) {
    size_t used =
        meshopt_optimizeVertexFetch(own->sources.items, own->indices.items, corners,
                                    own->sources.items, own->sources.count, sizeof(uint32_t));
    own->sources.count = own->positions.count = used;
    for (size_t i = 0; i < used; i++) {
        own->positions.items[i] =
            own->mesh->positions.items[mesh_index(own->mesh, POSITION, own->sources.items[i])];
    }
    corners = meshopt_simplify(own->kept.items, own->indices.items, corners,
                               &own->positions.items->x, used, sizeof(float3), wanted, 1, 0, NULL);
    take_kept(own);
    return corners;
}

// Merging by place is quick and needs no welding, but is lumpy. Collapsing edges keeps the shape,
// but may stop short.
static size_t reduce(extract *own, size_t corners, size_t wanted) {
    pull_in_strays(own);
    corners = merge_by_place(own, corners, 16 * wanted < corners ? 16 * wanted : corners);
    corners = corners > wanted ? collapse_edges(own, corners, wanted) : corners;
    return corners > 2 * wanted ? merge_by_place(own, corners, wanted) : corners;
}

static bool merge_triangles(const struct mesh *mesh, const struct submesh *submesh, size_t wanted,
                            extract *own, struct mesh *lod) {
    if (!extract_submesh(mesh, submesh, own)) {
        return false;
    }
    size_t corners = reduce(own, 3 * submesh->count, 3 * wanted);
    for (size_t i = 0; i < corners; i++) {
        if (!copy_corner(mesh, own->sources.items[own->indices.items[i]], lod)) {
            return false;
        }
    }
    // Nothing is left of loose specks, such as leaves.
    return corners > 0 ? mesh_extend(lod, TRIANGLES, submesh->material, corners / 3)
                       : thin_out(mesh, submesh, wanted, lod);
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
    extract own = {.mesh = mesh, .places = calloc(mesh->positions.count + 1, sizeof *own.places)};
    bool made = own.places != NULL;
    for (size_t i = 0; made && i < mesh->submeshes.count; i++) {
        const struct submesh *submesh = &mesh->submeshes.items[i];
        size_t wanted = (size_t)fmin(fmax(fraction * (double)submesh->count, FEWEST_KEPT),
                                     (double)submesh->count);
        made = submesh->kind == TRIANGLES && wanted < submesh->count
                   ? merge_triangles(mesh, submesh, wanted, &own, lod)
                   : thin_out(mesh, submesh, wanted, lod);
    }
    for (size_t i = 0; made && i < lod->submeshes.count; i++) {
        fill_in_normals(lod, &lod->submeshes.items[i]);
    }
    free(own.places);
    free(own.positions.items);
    free(own.sources.items);
    free(own.indices.items);
    free(own.kept.items);
    return made;
}
