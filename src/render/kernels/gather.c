// Gathering a mesh's positions into a batch's structure of arrays.
#include "render/kernels.h"
#include "render/kernels/lanes.h"

typedef float four_floats __attribute__((vector_size(16)));

// It must not read the four bytes that follow.
static inline four_floats load_position(const float3 *position) {
#ifdef __AVX2__
    return _mm_maskload_ps(&position->x, _mm_set_epi32(0, -1, -1, -1));
#else
    return (four_floats){position->x, position->y, position->z, 0};
#endif
}

// One corner of the eight primitives from `first`. Their vertices' numbers lie `kind` apart.
static inline void gather_eight(batch *work, size_t corner, size_t first, const float3 *positions,
                                const uint32_t *vertices, size_t kind) {
    float_lanes pairs[4];
    for (size_t i = 0; i < 4; i++) {
        pairs[i] = __builtin_shufflevector(load_position(&positions[vertices[i * kind]]),
                                           load_position(&positions[vertices[(i + 4) * kind]]), 0,
                                           1, 2, 3, 4, 5, 6, 7);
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

// A band's primitives come in short runs, which the hardware prefetcher misses. So all the vertices
// are prefetched before any is used.
__attribute__((always_inline)) static inline void list_vertices(const batch *work, size_t kind,
                                                                const uint32_t *indices,
                                                                uint32_t *restrict vertices) {
    const float3 *positions = work->drawn->mesh->positions.items;
    size_t offset = work->drawn->submesh->first_corner - work->drawn->first_id * kind;
    for (size_t i = 0, count = work->count; i < count; i++, vertices += kind) {
        size_t start = offset + work->ids[i] * kind;
        for (size_t corner = 0; corner < kind; corner++) {
            vertices[corner] = indices ? indices[start + corner] : (uint32_t)(start + corner);
        }
        __builtin_prefetch(&positions[vertices[0]]);
        __builtin_prefetch(&positions[vertices[kind - 1]].z);
    }
}

// For the same eight primitives of the next batch, and for their indices in the one after.
__attribute__((always_inline)) static inline void
prefetch_later_batches(const float3 *positions, const uint32_t *indices, size_t kind) {
    const size_t last = LANE_COUNT * kind - 1;
    const uint32_t *next = indices + BATCH_SIZE * kind;
    __builtin_prefetch(&positions[next[0]]);
    __builtin_prefetch(&positions[next[last / 2]]);
    __builtin_prefetch(&positions[next[last]]);
    __builtin_prefetch(next + BATCH_SIZE * kind);
    __builtin_prefetch(next + BATCH_SIZE * kind + last / 2);
}

__attribute__((always_inline)) static inline void gather_all(batch *work, size_t kind) {
    const struct mesh *mesh = work->drawn->mesh;
    const uint32_t *indices = mesh->indices[POSITION].count ? mesh->indices[POSITION].items : NULL;
    size_t count = work->count;
    uint32_t listed[TRIANGLES * (BATCH_SIZE + LANE_COUNT)];
    const uint32_t *vertices = listed;
    bool looks_ahead = false;
    if (work->is_consecutive && indices && count % LANE_COUNT == 0) {
        size_t start = draw_first_corner(work->drawn, work->ids[0]);
        vertices = &indices[start];
        looks_ahead = start + 3 * kind * BATCH_SIZE <= mesh->indices[POSITION].count;
    } else {
        if (indices) {
            list_vertices(work, kind, indices, listed);
        } else {
            list_vertices(work, kind, NULL, listed);
        }
        for (size_t i = count * kind; i < (count + LANE_COUNT - 1) / LANE_COUNT * LANE_COUNT * kind;
             i++) {
            listed[i] = listed[i - kind];
        }
    }
    const float3 *positions = mesh->positions.items;
    for (size_t first = 0; first < count; first += LANE_COUNT, vertices += LANE_COUNT * kind) {
        if (looks_ahead) {
            prefetch_later_batches(positions, vertices, kind);
        }
#pragma GCC unroll 3
        for (size_t corner = 0; corner < kind; corner++) {
            gather_eight(work, corner, first, positions, vertices + corner, kind);
        }
    }
}

void KERNEL(gather_corners)(batch *work) {
    primitive_kind kind = work->drawn->submesh->kind;
    if (kind == TRIANGLES) {
        gather_all(work, TRIANGLES);
    } else if (kind == POINTS) {
        gather_all(work, POINTS);
    } else {
        gather_all(work, LINES);
    }
}
