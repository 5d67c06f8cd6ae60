#include "primitives.h"

pvy_mesh pvy_triangle_mesh(pvy_point_set vertices, const uint32_t *indices, size_t triangle_count) {
    pvy_mesh mesh = {vertices, indices, triangle_count, PVY_TRIANGLES, PVY_UINT32, {0}};
    return mesh;
}

pvy_mesh pvy_point_cloud(pvy_point_set points) {
    pvy_mesh mesh = {points, NULL, points.count, PVY_POINTS, PVY_UINT32, {0}};
    return mesh;
}

size_t pvy_scratch_size(void) {
    return PVY_SCRATCH_BYTES;
}

static bool is_mesh(const pvy_mesh *mesh) {
    return pvy_are_point_sets(&mesh->vertices, 1) && (unsigned)mesh->primitive <= PVY_POINTS &&
           (unsigned)mesh->index_type <= PVY_UINT16 &&
           (mesh->indices || mesh->count <= mesh->vertices.count / pvy_corner_count(mesh));
}

static bool have_same_points(const pvy_point_set *a, const pvy_point_set *b) {
    return a->data == b->data && a->count == b->count && a->stride == b->stride &&
           a->transform == b->transform && a->scalar == b->scalar && a->inliers == b->inliers;
}

pvy_box pvy_vertex_box(pvy_meshes meshes, const pvy_inliers *inliers) {
    enum { BATCH = 64 }; // Small meshes are measured together, to share the cost of a call.
    pvy_point_set sets[BATCH];
    size_t count = 0;
    pvy_box whole = pvy_empty_box();
    for (size_t i = 0; i < meshes.count; i++) {
        const pvy_point_set *set = &meshes.items[i].vertices;
        if (set->inliers && !meshes.with_outliers) {
            whole = pvy_box_union(whole, set->inliers->box);
        } else if (i == 0 || !have_same_points(set, &meshes.items[i - 1].vertices)) {
            sets[count] = *set;
            sets[count++].inliers = inliers;
        }
        if (count == BATCH || i + 1 == meshes.count) {
            pvy_box box;
            whole =
                pvy_bounding_box(sets, count, &box) == PVY_OK ? pvy_box_union(whole, box) : whole;
            count = 0;
        }
    }
    return whole;
}

pvy_status pvy_begin_meshes(pvy_meshes meshes, const void *scratch, size_t scratch_size,
                            pvy_box *box) {
    bool valid = (meshes.items || meshes.count == 0) && scratch &&
                 (uintptr_t)scratch % sizeof(double) == 0 && scratch_size >= PVY_SCRATCH_BYTES;
    for (size_t i = 0; valid && i < meshes.count; i++) {
        valid = is_mesh(&meshes.items[i]);
    }
    if (!valid) {
        return PVY_INVALID;
    }
    *box = pvy_vertex_box(meshes, NULL);
    if (!pvy_is_box(*box)) {
        return PVY_EMPTY;
    }
    return isfinite(pvy_box_diagonal(*box)) ? PVY_OK : PVY_INVALID;
}

size_t pvy_count_primitives(pvy_meshes meshes) {
    size_t total = 0;
    for (size_t i = 0; i < meshes.count; i++) {
        total += meshes.items[i].count;
    }
    return total;
}

bool pvy_move_cursor(pvy_meshes meshes, pvy_cursor *cursor, size_t steps) {
    cursor->primitive += steps;
    while (cursor->mesh < meshes.count && cursor->primitive >= meshes.items[cursor->mesh].count) {
        cursor->primitive -= meshes.items[cursor->mesh++].count;
    }
    return cursor->mesh < meshes.count;
}

size_t pvy_sample_place(size_t number, size_t wanted, size_t total) {
    // Doubles hold these products exactly, and divide much faster than 64-bit integers.
    uint64_t first = (uint64_t)((double)number * (double)total / (double)wanted);
    uint64_t end = (uint64_t)((double)(number + 1) * (double)total / (double)wanted);
    uint64_t fraction = (uint32_t)(number * 0x9e3779b9U); // Multiples of the golden ratio.
    return (size_t)(first + (fraction * (end - first) >> 32));
}

static bool are_inliers(const pvy_corners *corners, const pvy_inliers *inliers) {
    const pvy_region region = pvy_region_of(inliers);
    return pvy_region_holds(&region, corners->at[0]) && pvy_region_holds(&region, corners->at[1]) &&
           pvy_region_holds(&region, corners->at[2]);
}

bool pvy_read_primitive(pvy_meshes meshes, pvy_cursor cursor, pvy_corners *corners) {
    const pvy_mesh *mesh = &meshes.items[cursor.mesh];
    const pvy_point_set *set = &mesh->vertices;
    size_t count = pvy_corner_count(mesh);
    size_t first = pvy_vertex_index(mesh, cursor.primitive * count);
    size_t second = pvy_vertex_index(mesh, cursor.primitive * count + count / 2);
    size_t third = pvy_vertex_index(mesh, cursor.primitive * count + count - 1);
    if (first >= set->count || second >= set->count || third >= set->count) {
        return false;
    }
    const pvy_corners read = {{pvy_to_world(set, pvy_stored_point(set, first)),
                               pvy_to_world(set, pvy_stored_point(set, second)),
                               pvy_to_world(set, pvy_stored_point(set, third))}};
    *corners = read;
    pvy_vec3 sum = pvy_add(pvy_add(read.at[0], read.at[1]), read.at[2]);
    return !meshes.with_outliers && pvy_skips_outliers(set) ? are_inliers(corners, set->inliers)
                                                            : isfinite(sum.x + sum.y + sum.z);
}
