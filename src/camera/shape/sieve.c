#include "sieve.h"

enum {
    PVY_GROUP_CORNERS = 24, // A whole number of triangles, lines or points.
    PVY_SIEVE_BATCH = 32 * PVY_GROUP_CORNERS
};

// The primitives of a batch that are kept, by their places in it.
typedef struct pvy_kept {
    size_t count;
    uint16_t places[PVY_SIEVE_BATCH];
} pvy_kept;

static void keep_range(size_t first, size_t end, pvy_kept *kept) {
    for (size_t i = first; i < end; i++) {
        kept->places[kept->count++] = (uint16_t)i;
    }
}

#ifdef PVY_HAS_AVX2_KERNELS
#define PVY_ALWAYS_INLINE PVY_AVX2 __attribute__((always_inline))

enum { PVY_GRID_LIMIT = 128, PVY_CORNERS_AHEAD = 16 * PVY_GROUP_CORNERS };

// Bounds the error of the few float operations here, as a fraction of their largest input.
static const float pvy_sieve_error = 1e-6F;

// From a mesh's stored coordinates to the grid's. Those are shifted by PVY_GRID_LIMIT, so that
// truncation rounds them down. Lanes 0 to 2 are x, y and z.
typedef struct pvy_sieve_frame {
    __m128 columns[3], spread[3]; // The latter are the former's absolute values.
    __m128 offset, offset_error;
    pvy_vec3 anchor; // It is taken from doubles before they are rounded to floats.
    pvy_sieve_kind kind;
} pvy_sieve_frame;

typedef struct pvy_lane_box {
    __m128 low, high;
} pvy_lane_box;

static inline __m128 pvy_lanes(pvy_vec3 vector) {
    return _mm_set_ps(0, (float)vector.z, (float)vector.y, (float)vector.x);
}

static inline __m128 pvy_lanes_absolute(__m128 lanes) {
    return _mm_max_ps(lanes, -lanes);
}

static pvy_vec3 scale_to_grid(const pvy_sieve *sieve, pvy_vec3 offset) {
    return pvy_xyz(offset.x * sieve->scale.x, offset.y * sieve->scale.y, offset.z * sieve->scale.z);
}

// False if the numbers are too large or too small for floats.
static bool make_frame(const pvy_point_set *set, const pvy_sieve *sieve, pvy_sieve_frame *frame) {
    const pvy_mat4 matrix = set->transform ? *set->transform : pvy_mat4_identity();
    frame->kind = sieve->kind;
    frame->anchor =
        set->scalar == PVY_DOUBLE ? pvy_stored_point(set, set->count / 2) : pvy_xyz(0, 0, 0);
    for (size_t i = 0; i < 3; i++) {
        const double *m = matrix.m + 4 * i;
        pvy_vec3 column = scale_to_grid(sieve, pvy_xyz(m[0], m[1], m[2]));
        if (!(pvy_length(column) > 1e-25 && pvy_length(column) < 1e25)) {
            return false;
        }
        frame->columns[i] = pvy_lanes(column);
        frame->spread[i] = pvy_lanes_absolute(frame->columns[i]);
    }
    pvy_vec3 offset =
        scale_to_grid(sieve, pvy_subtract(pvy_to_world(set, frame->anchor), sieve->origin));
    if (!(pvy_length(offset) < 1e25)) {
        return false;
    }
    frame->offset = pvy_lanes(offset) + (float)PVY_GRID_LIMIT;
    frame->offset_error =
        (pvy_lanes_absolute(frame->offset) + (float)(2 * PVY_GRID_LIMIT)) * pvy_sieve_error;
    return true;
}

PVY_ALWAYS_INLINE __m128 pvy_combine(const __m128 columns[3], __m128 weights) {
    return _mm_shuffle_ps(weights, weights, 0x00) * columns[0] +
           _mm_shuffle_ps(weights, weights, 0x55) * columns[1] +
           _mm_shuffle_ps(weights, weights, 0xaa) * columns[2];
}

// It reads one number past the vertex, so that must not be the last.
PVY_ALWAYS_INLINE __m128 pvy_load_vertex(const pvy_mesh *mesh, size_t index, pvy_vec3 anchor) {
    const char *bytes = (const char *)mesh->vertices.data + index * mesh->vertices.stride;
    if (mesh->vertices.scalar == PVY_DOUBLE) {
        __m256d stored;
        memcpy(&stored, bytes, sizeof stored);
        return _mm256_cvtpd_ps(stored - _mm256_set_pd(0, anchor.z, anchor.y, anchor.x));
    }
    __m128 stored;
    memcpy(&stored, bytes, sizeof stored);
    return stored;
}

// The grid's cells that a box spans. Clamping makes NaN span them all.
typedef struct pvy_lane_cells {
    __m128i first, last;
} pvy_lane_cells;

PVY_ALWAYS_INLINE pvy_lane_cells pvy_cells_of(pvy_lane_box box) {
    const __m128 least = _mm_setzero_ps();
    const __m128 most = _mm_set1_ps((float)(2 * PVY_GRID_LIMIT));
    pvy_lane_cells cells = {_mm_cvttps_epi32(_mm_min_ps(_mm_max_ps(box.low, least), most)),
                            _mm_cvttps_epi32(_mm_max_ps(_mm_min_ps(box.high, most), least))};
    return cells;
}

PVY_ALWAYS_INLINE bool pvy_sieve_keeps(pvy_lane_cells cells, pvy_sieve_kind kind) {
    __m128i same = _mm_cmpeq_epi32(cells.first, cells.last);
    if (kind == PVY_SIEVE_OUTSIDE) {
        same = _mm_and_si128(same, _mm_cmpeq_epi32(cells.first, _mm_set1_epi32(PVY_GRID_LIMIT)));
        return (_mm_movemask_ps(_mm_castsi128_ps(same)) & 7) != 7;
    }
    // Bit n of the constant says whether two of n's three low bits are clear.
    return (0x1717 >> _mm_movemask_ps(_mm_castsi128_ps(same))) & 1;
}

// From x, y, z to y, z, x.
PVY_ALWAYS_INLINE __m128 pvy_next_axes(__m128 lanes) {
    return _mm_shuffle_ps(lanes, lanes, _MM_SHUFFLE(3, 0, 2, 1));
}

// For a triangle whose box holds one whole number at most on each axis. Each lane tests the grid
// line that is fixed on its axis and the next: it meets the triangle if it is on the same side of
// all three edges.
PVY_ALWAYS_INLINE bool pvy_may_meet_line(const __m128 at[3], pvy_lane_box box, __m128 line,
                                         __m128 error) {
    __m128 sides[3];
    for (size_t i = 0; i < 3; i++) {
        __m128 from = at[i] - line;
        __m128 to = at[(i + 1) % 3] - line;
        sides[i] = from * pvy_next_axes(to) - pvy_next_axes(from) * to;
    }
    __m128 size = box.high - box.low;
    __m128 margin = (size * pvy_next_axes(error) + pvy_next_axes(size) * error) * 4.0F;
    __m128 left = _mm_cmpgt_ps(_mm_max_ps(_mm_max_ps(sides[0], sides[1]), sides[2]), margin);
    __m128 right = _mm_cmplt_ps(_mm_min_ps(_mm_min_ps(sides[0], sides[1]), sides[2]), -margin);
    __m128 spans = _mm_cmpgt_ps(line, box.low);
    __m128 meets = _mm_andnot_ps(_mm_and_ps(left, right), _mm_and_ps(spans, pvy_next_axes(spans)));
    return _mm_movemask_ps(meets) & 7;
}

PVY_ALWAYS_INLINE bool pvy_can_load_group(const pvy_mesh *mesh, size_t corner) {
    if (!mesh->indices) {
        return corner + PVY_GROUP_CORNERS < mesh->vertices.count;
    }
    uint32_t highest = 0;
#pragma GCC unroll 1 // Unrolled, it would not be vectorised.
    for (size_t i = 0; i < PVY_GROUP_CORNERS; i++) {
        uint32_t index = (uint32_t)pvy_vertex_index(mesh, corner + i);
        highest = index > highest ? index : highest;
    }
    return highest < mesh->vertices.count - 1;
}

// The box of a group's stored vertices, less any NaN.
PVY_ALWAYS_INLINE pvy_lane_box pvy_load_group(const pvy_mesh *mesh, size_t corner,
                                              pvy_vec3 anchor) {
    __m256 lows = _mm256_set1_ps(HUGE_VALF);
    __m256 highs = -lows;
#pragma GCC unroll 12
    for (size_t i = corner; i < corner + PVY_GROUP_CORNERS; i += 2) {
        __m256 pair = _mm256_set_m128(pvy_load_vertex(mesh, pvy_vertex_index(mesh, i), anchor),
                                      pvy_load_vertex(mesh, pvy_vertex_index(mesh, i + 1), anchor));
        lows = _mm256_min_ps(pair, lows);
        highs = _mm256_max_ps(pair, highs);
    }
    __m128 low = _mm_min_ps(_mm256_castps256_ps128(lows), _mm256_extractf128_ps(lows, 1));
    __m128 high = _mm_max_ps(_mm256_castps256_ps128(highs), _mm256_extractf128_ps(highs, 1));
    // The fourth lane is cleared, since a subnormal there would be slow.
    pvy_lane_box box = {_mm_blend_ps(low, _mm_setzero_ps(), 8),
                        _mm_blend_ps(high, _mm_setzero_ps(), 8)};
    return box;
}

PVY_ALWAYS_INLINE void pvy_prefetch_group(const pvy_mesh *mesh, size_t corner) {
    if (corner + 2 * (size_t)PVY_CORNERS_AHEAD >= mesh->count * pvy_corner_count(mesh)) {
        return;
    }
    const pvy_point_set *set = &mesh->vertices;
    for (size_t i = 0; i < PVY_GROUP_CORNERS; i += mesh->indices ? 23 : 5) {
        size_t index = pvy_vertex_index(mesh, corner + PVY_CORNERS_AHEAD + i);
        __builtin_prefetch((const char *)set->data +
                           (index < set->count ? index : 0) * set->stride);
    }
    if (mesh->indices && mesh->index_type == PVY_UINT32) {
        const uint32_t *ahead =
            (const uint32_t *)mesh->indices + corner + 2 * (size_t)PVY_CORNERS_AHEAD;
        __builtin_prefetch(ahead);
        __builtin_prefetch(ahead - PVY_GROUP_CORNERS / 2);
    }
}

PVY_ALWAYS_INLINE bool pvy_keeps_primitive(const pvy_mesh *mesh, size_t primitive,
                                           const pvy_sieve_frame *frame, __m128 error) {
    size_t count = pvy_corner_count(mesh);
    const size_t corners[3] = {0, count / 2, count - 1};
    __m128 at[3];
    for (size_t i = 0; i < 3; i++) {
        size_t index = pvy_vertex_index(mesh, primitive * count + corners[i]);
        at[i] = pvy_combine(frame->columns, pvy_load_vertex(mesh, index, frame->anchor)) +
                frame->offset;
    }
    pvy_lane_box box = {_mm_min_ps(_mm_min_ps(at[0], at[1]), at[2]) - error,
                        _mm_max_ps(_mm_max_ps(at[0], at[1]), at[2]) + error};
    pvy_lane_cells cells = pvy_cells_of(box);
    if (!pvy_sieve_keeps(cells, frame->kind)) {
        return false;
    }
    __m128i wide = _mm_cmpgt_epi32(_mm_sub_epi32(cells.last, cells.first), _mm_set1_epi32(1));
    return frame->kind == PVY_SIEVE_OUTSIDE || (_mm_movemask_ps(_mm_castsi128_ps(wide)) & 7) ||
           pvy_may_meet_line(at, box, _mm_cvtepi32_ps(cells.last), error);
}

// Neighbours in a buffer are usually neighbours in space, so one test often rejects a whole group.
PVY_ALWAYS_INLINE void pvy_sift_groups(const pvy_mesh *mesh, size_t first, size_t count,
                                       const pvy_sieve_frame *frame, pvy_kept *kept) {
    const size_t corners = pvy_corner_count(mesh);
    const size_t length = PVY_GROUP_CORNERS / corners;
    size_t place = 0;
    for (; place + length <= count; place += length) {
        size_t corner = (first + place) * corners;
        pvy_prefetch_group(mesh, corner);
        if (!pvy_can_load_group(mesh, corner)) {
            keep_range(place, place + length, kept);
            continue;
        }
        pvy_lane_box stored = pvy_load_group(mesh, corner, frame->anchor);
        __m128 rounding = _mm_max_ps(-stored.low, stored.high) * pvy_sieve_error;
        __m128 center = pvy_combine(frame->columns, (stored.low + stored.high) * 0.5F);
        __m128 reach = pvy_combine(frame->spread, (stored.high - stored.low) * 0.5F + rounding) +
                       frame->offset_error;
        pvy_lane_box box = {center + frame->offset - reach, center + frame->offset + reach};
        if (pvy_sieve_keeps(pvy_cells_of(box), frame->kind)) {
            __m128 error = pvy_combine(frame->spread, rounding) + frame->offset_error;
            size_t next = kept->count;
            for (size_t i = place; i < place + length; i++) {
                kept->places[next] = (uint16_t)i;
                next += pvy_keeps_primitive(mesh, first + i, frame, error);
            }
            kept->count = next;
        }
    }
    keep_range(place, count, kept);
}

// Setting a field to the value that it has already lets the compiler make a loop for that layout.
PVY_AVX2 void pvy_sift_layout(pvy_mesh mesh, size_t first, size_t count, pvy_sieve_frame frame,
                              pvy_kept *kept) {
    bool has_floats = mesh.vertices.scalar == PVY_FLOAT;
    if (has_floats && !mesh.indices) {
        mesh.indices = NULL;
        pvy_sift_groups(&mesh, first, count, &frame, kept);
    } else if (has_floats && mesh.index_type == PVY_UINT32 && mesh.primitive == PVY_TRIANGLES) {
        mesh.index_type = PVY_UINT32;
        pvy_sift_groups(&mesh, first, count, &frame, kept);
    } else {
        pvy_sift_groups(&mesh, first, count, &frame, kept);
    }
}
#endif

static void sift_batch(const pvy_mesh *mesh, size_t first, size_t count, const pvy_sieve *sieve,
                       pvy_kept *kept) {
#ifdef PVY_HAS_AVX2_KERNELS
    pvy_sieve_frame frame;
    if (count >= PVY_GROUP_CORNERS && mesh->vertices.count > 0 && __builtin_cpu_supports("avx2") &&
        make_frame(&mesh->vertices, sieve, &frame)) {
        pvy_sift_layout(*mesh, first, count, frame, kept);
        return;
    }
#endif
    (void)mesh, (void)first, (void)sieve;
    keep_range(0, count, kept);
}

bool pvy_sift(pvy_meshes meshes, pvy_cursor start, size_t count, const pvy_sieve *sieve,
              pvy_primitive_visitor *visit, void *context) {
    pvy_kept kept;
    for (size_t batch = 0; count > 0 && pvy_move_cursor(meshes, &start, batch); count -= batch) {
        const pvy_mesh *mesh = &meshes.items[start.mesh];
        batch = mesh->count - start.primitive;
        batch = batch < count ? batch : count;
        batch = batch < PVY_SIEVE_BATCH ? batch : (size_t)PVY_SIEVE_BATCH;
        kept.count = 0;
        sift_batch(mesh, start.primitive, batch, sieve, &kept);
        for (size_t i = 0; i < kept.count; i++) {
            pvy_cursor cursor = {start.mesh, start.primitive + kept.places[i]};
            pvy_corners corners;
            if (pvy_read_primitive(meshes, cursor, &corners) && !visit(context, mesh, &corners)) {
                return false;
            }
        }
    }
    return true;
}
