#include "geometry/smoothing.h"

#include <stdlib.h>

typedef struct smoothing {
    struct mesh *mesh;
    size_t own_count;      // The file's normals come first.
    size_t first_of_group; // The first normal of the group at hand.
    uint32_t *latest;      // For each vertex, its latest normal plus 1. Null until one is needed.
} smoothing;

// Every corner gets an index of its own. One that had no normal must not come to refer to a new
// one.
static bool begin(smoothing *work) {
    struct mesh *mesh = work->mesh;
    size_t corners = mesh_corner_count(mesh);
    uint32_t *indices = malloc(corners * sizeof *indices);
    work->latest = indices ? calloc(mesh->positions.count, sizeof *work->latest) : NULL;
    if (!work->latest) {
        free(indices);
        return false;
    }
    for (size_t corner = 0; corner < corners; corner++) {
        size_t index = mesh_index(mesh, NORMAL, corner);
        indices[corner] = index < work->own_count ? (uint32_t)index : NO_INDEX;
    }
    free(mesh->indices[NORMAL].items);
    mesh->indices[NORMAL] = (index_array){indices, corners, corners};
    mesh->smoothed = work->own_count == 0;
    return true;
}

static bool smooth_triangle(smoothing *work, size_t first) {
    struct mesh *mesh = work->mesh;
    if ((!work->latest && !begin(work)) || !ARRAY_RESERVE(mesh->normals, 3)) {
        return false;
    }
    pvy_vec3 edges[3];
    for (size_t i = 0; i < 3; i++) {
        edges[i] =
            pvy_subtract(mesh_position(mesh, first + (i + 1) % 3), mesh_position(mesh, first + i));
    }
    pvy_vec3 face = pvy_cross(edges[0], edges[1]);
    double area = pvy_length(face);
    for (size_t i = 0; i < 3; i++) {
        uint32_t *latest = &work->latest[mesh_index(mesh, POSITION, first + i)];
        if (*latest <= work->first_of_group) {
            mesh->normals.items[mesh->normals.count++] = (float3){0, 0, 0};
            *latest = (uint32_t)mesh->normals.count;
        }
        mesh->indices[NORMAL].items[first + i] = *latest - 1;
        float3 *sum = &mesh->normals.items[*latest - 1];
        if (area > 0 && isfinite(area)) {
            double angle = atan2(area, -pvy_dot(edges[i], edges[(i + 2) % 3]));
            *sum = narrow(pvy_add_scaled(widen(*sum), face, angle / area));
        }
    }
    return true;
}

static bool smooth_range(smoothing *work, corner_range range) {
    const struct mesh *mesh = work->mesh;
    const struct submesh *submesh = mesh_find_submesh(mesh, range.first);
    bool smoothed = true;
    for (size_t corner = range.first; smoothed && corner < range.end; corner += submesh->kind) {
        while (corner >= submesh->first_corner + submesh->count * submesh->kind) {
            submesh++;
        }
        smoothed = submesh->kind != TRIANGLES ||
                   mesh_index(mesh, NORMAL, corner) < work->own_count ||
                   smooth_triangle(work, corner);
    }
    return smoothed;
}

bool mesh_smooth(struct mesh *mesh, corner_range *ranges, size_t range_count) {
    smoothing work = {.mesh = mesh, .own_count = mesh->normals.count};
    sort_ranges(ranges, range_count);
    bool smoothed = true;
    for (size_t i = 0; smoothed && i < range_count; i++) {
        if (i == 0 || ranges[i].piece != ranges[i - 1].piece) {
            work.first_of_group = mesh->normals.count;
        }
        smoothed = smooth_range(&work, ranges[i]);
    }
    free(work.latest);
    return smoothed;
}
