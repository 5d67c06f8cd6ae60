// Gathering a mesh's positions into a batch's structure of arrays.
#include "base/bytes.h"
#include "render/kernels.h"
#include "render/kernels/lanes.h"

typedef float four_floats __attribute__((vector_size(16)));

static inline four_floats load_position(const float3 *position) {
    // x and y are read as one double, so that they take a single load.
    typedef double two_doubles __attribute__((vector_size(16)));
    four_floats loaded = (four_floats)(two_doubles){load_double(position), 0};
    loaded[2] = position->z;
    return loaded;
}

// One corner of the eight primitives from `first`, as stored.
static inline void gather_eight(batch *work, size_t corner, size_t first,
                                const uint32_t vertices[LANE_COUNT]) {
    const float3 *positions = work->drawn->mesh->positions.items;
    float_lanes pairs[4];
    for (int i = 0; i < 4; i++) {
        pairs[i] = __builtin_shufflevector(load_position(&positions[vertices[i]]),
                                           load_position(&positions[vertices[i + 4]]), 0, 1, 2, 3,
                                           4, 5, 6, 7);
    }
    float_lanes early_xy = __builtin_shufflevector(pairs[0], pairs[1], 0, 8, 1, 9, 4, 12, 5, 13);
    float_lanes late_xy = __builtin_shufflevector(pairs[2], pairs[3], 0, 8, 1, 9, 4, 12, 5, 13);
    float_lanes early_z = __builtin_shufflevector(pairs[0], pairs[1], 2, 10, 3, 11, 6, 14, 7, 15);
    float_lanes late_z = __builtin_shufflevector(pairs[2], pairs[3], 2, 10, 3, 11, 6, 14, 7, 15);
    *(float_lanes *)&work->x[corner][first] =
        __builtin_shufflevector(early_xy, late_xy, 0, 1, 8, 9, 4, 5, 12, 13);
    *(float_lanes *)&work->y[corner][first] =
        __builtin_shufflevector(early_xy, late_xy, 2, 3, 10, 11, 6, 7, 14, 15);
    *(float_lanes *)&work->z[corner][first] =
        __builtin_shufflevector(early_z, late_z, 0, 1, 8, 9, 4, 5, 12, 13);
}

__attribute__((always_inline)) static inline void
gather_all(batch *work, size_t count, primitive_kind kind, const uint32_t *indices) {
    size_t first_corner = work->drawn->submesh->first_corner;
    uint32_t first_id = work->drawn->first_id;
    // A band's primitives come in short runs, which the hardware prefetcher misses. So all the
    // vertices are prefetched before any is used.
    const float3 *positions = work->drawn->mesh->positions.items;
    uint32_t vertices[3][BATCH_SIZE] = {0};
    for (size_t i = 0; i < count; i++) {
        size_t start = first_corner + (size_t)(work->ids[i] - first_id) * kind;
        for (size_t corner = 0; corner < kind; corner++) {
            vertices[corner][i] = indices ? indices[start + corner] : (uint32_t)(start + corner);
            __builtin_prefetch(&positions[vertices[corner][i]]);
        }
    }
    for (size_t corner = 0; corner < kind; corner++) {
        for (size_t first = 0; first < count; first += LANE_COUNT) {
            gather_eight(work, corner, first, &vertices[corner][first]);
        }
    }
}

size_t KERNEL(gather_corners)(batch *work) {
    primitive_kind kind = work->drawn->submesh->kind;
    const index_array *indices = &work->drawn->mesh->indices[POSITION];
    size_t count = work->count;
    for (; count % LANE_COUNT != 0; count++) {
        work->ids[count] = work->ids[0];
    }
    if (kind != TRIANGLES) {
        gather_all(work, count, kind, indices->count ? indices->items : NULL);
    } else if (indices->count) {
        gather_all(work, count, TRIANGLES, indices->items);
    } else {
        gather_all(work, count, TRIANGLES, NULL);
    }
    return count;
}
