// Reading the primitives of the host's meshes, one by one or as an even sample.
#ifndef PIVOTRY_SHAPE_PRIMITIVES_H
#define PIVOTRY_SHAPE_PRIMITIVES_H

#include "../region.h"
#include "../scan.h"

enum { PVY_SCRATCH_BYTES = 1536 * 1024 };

typedef struct pvy_meshes {
    const pvy_mesh *items;
    size_t count;
    bool with_outliers; // Read past the meshes' `inliers`.
} pvy_meshes;

// A primitive in the world. A line or a point repeats its last corner.
typedef struct pvy_corners {
    pvy_vec3 at[3];
} pvy_corners;

// A primitive's place among all those of the meshes.
typedef struct pvy_cursor {
    size_t mesh, primitive;
} pvy_cursor;

// Checks what every call on meshes takes, and finds the box around their vertices.
pvy_status pvy_begin_meshes(pvy_meshes meshes, const void *scratch, size_t scratch_size,
                            pvy_box *box);

// The box around the vertices, less those outside `inliers` unless that is null.
pvy_box pvy_vertex_box(pvy_meshes meshes, const pvy_inliers *inliers);

size_t pvy_count_primitives(pvy_meshes meshes);

// Moves `steps` primitives on. False past the last.
bool pvy_move_cursor(pvy_meshes meshes, pvy_cursor *cursor, size_t steps);

// The place of sample `number` of `wanted` among `total` things: one from each of `wanted` equal
// ranges, at an irregular offset so as not to alias with the rows of a grid.
size_t pvy_sample_place(size_t number, size_t wanted, size_t total);

static inline size_t pvy_corner_count(const pvy_mesh *mesh) {
    return 3 - (size_t)mesh->primitive;
}

static inline size_t pvy_vertex_index(const pvy_mesh *mesh, size_t corner) {
    if (!mesh->indices) {
        return corner;
    }
    if (mesh->index_type == PVY_UINT16) {
        uint16_t index;
        memcpy(&index, (const char *)mesh->indices + corner * sizeof index, sizeof index);
        return index;
    }
    uint32_t index;
    memcpy(&index, (const char *)mesh->indices + corner * sizeof index, sizeof index);
    return index;
}

// False for a primitive that is to be skipped.
bool pvy_read_primitive(pvy_meshes meshes, pvy_cursor cursor, pvy_corners *corners);

static inline pvy_box pvy_corners_box(const pvy_corners *corners) {
    return pvy_box_union(
        pvy_box_union(pvy_point_box(corners->at[0]), pvy_point_box(corners->at[1])),
        pvy_point_box(corners->at[2]));
}

#endif
