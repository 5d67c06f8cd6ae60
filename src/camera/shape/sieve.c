#include "sieve.h"

enum { PVY_SIEVE_BATCH = 512 };

static size_t keep_all(size_t count, uint16_t *kept) {
    for (size_t i = 0; i < count; i++) {
        kept[i] = (uint16_t)i;
    }
    return count;
}

#ifdef PVY_HAS_AVX2_KERNELS
#define PVY_ALWAYS_INLINE static inline __attribute__((always_inline))

// Grid coordinates are shifted by this, so that truncation rounds them down.
enum { PVY_GRID_SHIFT = 128 };

// From a mesh's stored coordinates to the grid's.
typedef struct pvy_sieve_frame {
    // If each stored axis lies along one of the grid's, only columns[0] is used: it scales each
    // stored axis. The tests do not depend on the axes' order, nor on their sense.
    bool aligned;
    __m128 columns[3];
    __m128 low_offset, high_offset; // Less and plus the margin.
} pvy_sieve_frame;

// The column of the row's only entry, or -1 if it has several.
static int only_entry(const double row[3]) {
    for (int column = 0; column < 3; column++) {
        double others = fabs(row[(column + 1) % 3]) + fabs(row[(column + 2) % 3]);
        if (others < 1e-6 * fabs(row[column])) {
            return column;
        }
    }
    return -1;
}

// The largest stored coordinate among a few vertices stands for all, in the bound on rounding. One
// that is far larger belongs to an outlier, which is plainly outside the grid.
static double stored_magnitude(const pvy_point_set *set, const double rows[3][4]) {
    double least_gain = HUGE_VAL;
    for (int axis = 0; axis < 3; axis++) {
        least_gain =
            pvy_min(fabs(rows[axis][0]) + fabs(rows[axis][1]) + fabs(rows[axis][2]), least_gain);
    }
    return pvy_length(pvy_stored_point(set, set->count / 2)) + PVY_GRID_SHIFT / least_gain;
}

// False if floats are too coarse or too small for this grid.
static bool make_frame(const pvy_point_set *set, const pvy_sieve *sieve, pvy_sieve_frame *frame) {
    const pvy_mat4 matrix = set->transform ? *set->transform : pvy_mat4_identity();
    double rows[3][4];
    unsigned columns_used = 0;
    for (int axis = 0; axis < 3; axis++) {
        double scale = pvy_component(sieve->scale, axis);
        for (int column = 0; column < 3; column++) {
            rows[axis][column] = matrix.m[4 * column + axis] * scale;
        }
        rows[axis][3] = (matrix.m[12 + axis] - pvy_component(sieve->origin, axis)) * scale;
        columns_used |= 1U << (only_entry(rows[axis]) + 1);
    }
    frame->aligned = columns_used == 14;
    double magnitude = stored_magnitude(set, (const double(*)[4])rows);
    float lanes[5][4] = {{0}, {0}, {0}, {0, 0, 0, PVY_GRID_SHIFT}, {0, 0, 0, PVY_GRID_SHIFT}};
    for (int axis = 0; axis < 3; axis++) {
        const double *row = rows[axis];
        double gain = fabs(row[0]) + fabs(row[1]) + fabs(row[2]);
        double margin = 2e-6 * (gain * magnitude + fabs(row[3]) + PVY_GRID_SHIFT);
        if (!(margin < 1e6 && gain > 1e-30 && gain < 1e30)) {
            return false;
        }
        int lane = frame->aligned ? only_entry(row) : axis;
        for (int column = 0; column < 3; column++) {
            lanes[column][lane] = (float)(frame->aligned ? fabs(row[lane]) : row[column]);
        }
        double offset = frame->aligned && row[lane] < 0 ? 1 - row[3] : row[3];
        lanes[3][lane] = (float)(PVY_GRID_SHIFT + offset - margin);
        lanes[4][lane] = (float)(PVY_GRID_SHIFT + offset + margin);
    }
    for (int column = 0; column < 3; column++) {
        frame->columns[column] = _mm_loadu_ps(lanes[column]);
    }
    frame->low_offset = _mm_loadu_ps(lanes[3]);
    frame->high_offset = _mm_loadu_ps(lanes[4]);
    return true;
}

// It reads four bytes past the vertex.
PVY_ALWAYS_INLINE __m128 pvy_load_vertex(const char *bytes, const pvy_sieve_frame *frame,
                                         bool aligned) {
    __m128 stored;
    memcpy(&stored, bytes, sizeof stored);
    if (aligned) {
        return stored;
    }
    return _mm_shuffle_ps(stored, stored, 0x00) * frame->columns[0] +
           _mm_shuffle_ps(stored, stored, 0x55) * frame->columns[1] +
           _mm_shuffle_ps(stored, stored, 0xaa) * frame->columns[2];
}

PVY_ALWAYS_INLINE bool pvy_sieve_keeps(__m128 low, __m128 high, const pvy_sieve_frame *frame,
                                       bool aligned, pvy_sieve_kind kind) {
    if (aligned) { // The fourth lane is cleared first, since a subnormal there would be slow.
        const __m128 mask = _mm_castsi128_ps(_mm_set_epi32(0, -1, -1, -1));
        low = _mm_and_ps(low, mask) * frame->columns[0];
        high = _mm_and_ps(high, mask) * frame->columns[0];
    }
    __m128i first = _mm_cvttps_epi32(low + frame->low_offset);
    __m128i last = _mm_cvttps_epi32(high + frame->high_offset);
    __m128i same = _mm_cmpeq_epi32(first, last);
    if (kind == PVY_SIEVE_OUTSIDE) {
        same = _mm_and_si128(same, _mm_cmpeq_epi32(first, _mm_set1_epi32(PVY_GRID_SHIFT)));
        return _mm_movemask_epi8(same) != 0xffff;
    }
    // Bit n of the constant says whether two of n's three low bits are clear.
    return (0x1717 >> _mm_movemask_ps(_mm_castsi128_ps(same))) & 1;
}

// The callers' constant arguments give each common layout a loop of its own.
PVY_ALWAYS_INLINE size_t pvy_sift_layout(pvy_mesh mesh, size_t first, size_t count,
                                         pvy_sieve_frame frame, pvy_sieve_kind kind,
                                         uint16_t *kept) {
    const char *data = (const char *)mesh.vertices.data;
    size_t corners = pvy_corner_count(&mesh);
    size_t last = mesh.vertices.count - 1;
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        size_t a = pvy_vertex_index(&mesh, (first + i) * corners);
        size_t b = pvy_vertex_index(&mesh, (first + i) * corners + corners / 2);
        size_t c = pvy_vertex_index(&mesh, (first + i) * corners + corners - 1);
        bool keeps = true;
        if (a < last && b < last && c < last) {
            __m128 p = pvy_load_vertex(data + a * mesh.vertices.stride, &frame, frame.aligned);
            __m128 q = pvy_load_vertex(data + b * mesh.vertices.stride, &frame, frame.aligned);
            __m128 r = pvy_load_vertex(data + c * mesh.vertices.stride, &frame, frame.aligned);
            keeps = pvy_sieve_keeps(_mm_min_ps(_mm_min_ps(p, q), r),
                                    _mm_max_ps(_mm_max_ps(p, q), r), &frame, frame.aligned, kind);
        }
        kept[kept_count] = (uint16_t)i;
        kept_count += keeps;
    }
    return kept_count;
}

static size_t sift_batch(const pvy_mesh *mesh, size_t first, size_t count, const pvy_sieve *sieve,
                         uint16_t *kept) {
    pvy_sieve_frame frame;
    bool worth_a_frame = count >= 16 && mesh->vertices.count > 0;
    if (!worth_a_frame || mesh->vertices.scalar != PVY_FLOAT ||
        !make_frame(&mesh->vertices, sieve, &frame)) {
        return keep_all(count, kept);
    }
    if (frame.aligned && mesh->primitive == PVY_TRIANGLES && mesh->index_type == PVY_UINT32 &&
        sieve->kind == PVY_SIEVE_GRID_LINES) {
        // NOLINTNEXTLINE(bugprone-branch-clone,misc-redundant-expression)
        return mesh->indices ? pvy_sift_layout(*mesh, first, count, frame, sieve->kind, kept)
                             : pvy_sift_layout(*mesh, first, count, frame, sieve->kind, kept);
    }
    return pvy_sift_layout(*mesh, first, count, frame, sieve->kind, kept);
}
#else
static size_t sift_batch(const pvy_mesh *mesh, size_t first, size_t count, const pvy_sieve *sieve,
                         uint16_t *kept) {
    (void)mesh, (void)first, (void)sieve;
    return keep_all(count, kept);
}
#endif

bool pvy_sift(pvy_meshes meshes, pvy_cursor start, size_t count, const pvy_sieve *sieve,
              pvy_primitive_visitor *visit, void *context) {
    uint16_t kept[PVY_SIEVE_BATCH];
    for (size_t batch = 0; count > 0 && pvy_move_cursor(meshes, &start, batch); count -= batch) {
        const pvy_mesh *mesh = &meshes.items[start.mesh];
        batch = mesh->count - start.primitive;
        batch = batch < count ? batch : count;
        batch = batch < PVY_SIEVE_BATCH ? batch : (size_t)PVY_SIEVE_BATCH;
        size_t kept_count = sift_batch(mesh, start.primitive, batch, sieve, kept);
        for (size_t i = 0; i < kept_count; i++) {
            pvy_cursor cursor = {start.mesh, start.primitive + kept[i]};
            pvy_corners corners;
            if (pvy_read_primitive(meshes, cursor, &corners) && !visit(context, mesh, &corners)) {
                return false;
            }
        }
    }
    return true;
}
