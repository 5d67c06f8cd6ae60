#include "chunk.h"

#include "checks.h"

// Up to this size, squares do not overflow a float. Below its reciprocal they may underflow.
static const double pvy_float_limit = 1e18;

// Bounds the error of a row whose entries are at most 1, as a fraction of its largest input. Each
// float rounding adds 6e-8, and at most 16 accumulate.
static const double pvy_row_error = 1e-6;

static inline pvy_vec3 pvy_absolute(pvy_vec3 vector) {
    return pvy_xyz(fabs(vector.x), fabs(vector.y), fabs(vector.z));
}

static inline double pvy_max_component(pvy_vec3 vector) {
    return pvy_max(pvy_max(fabs(vector.x), fabs(vector.y)), fabs(vector.z));
}

void pvy_chunk_begin(pvy_chunk *chunk, const pvy_point_set *set, pvy_mat4 frame, pvy_vec3 nearby) {
    bool shifts = set->scalar == PVY_DOUBLE && isfinite(nearby.x + nearby.y + nearby.z);
    pvy_vec3 origin = shifts ? nearby : pvy_xyz(0, 0, 0);
    pvy_vec3 translation = pvy_transform(&frame, origin);
    memcpy(chunk->origin, &origin, sizeof origin);
    memcpy(&frame.m[12], &translation, sizeof translation);
    chunk->set = set;
    chunk->kernels = pvy_fastest_kernels();
    chunk->frame = frame;
    chunk->scale = 0;
    for (int i = 0; i < 16; i++) {
        chunk->spread.m[i] = i < 12 ? fabs(frame.m[i]) : 0;
        chunk->scale = pvy_max(chunk->scale, chunk->spread.m[i]);
    }
}

static void load_columns(pvy_chunk *chunk, size_t first) {
    const pvy_point_set *set = chunk->set;
    const char *points = (const char *)set->data + first * set->stride;
    size_t chunks_ahead = set->count - first >= 3 * (size_t)PVY_CHUNK_SIZE ? 2 : 0;
    const char *ahead = points + chunks_ahead * PVY_CHUNK_SIZE * set->stride;
    if (set->scalar == PVY_FLOAT) {
        chunk->kernels->deinterleave(points, set->stride, ahead, &chunk->columns);
        return;
    }
    float packed[3 * PVY_CHUNK_SIZE];
    chunk->kernels->narrow(points, set->stride, ahead, chunk->origin, packed);
    chunk->kernels->deinterleave((const char *)packed, 3 * sizeof(float), (const char *)packed,
                                 &chunk->columns);
}

// How far a double may lie outside the box of the columns: by its rounding to a float, and by that
// of putting the origin back.
static double narrowing_error(const pvy_chunk *chunk) {
    pvy_vec3 origin = pvy_xyz(chunk->origin[0], chunk->origin[1], chunk->origin[2]);
    return 1e-7 * chunk->largest + 1e-15 * pvy_max_component(origin) + 1 / pvy_float_limit;
}

bool pvy_chunk_load(pvy_chunk *chunk, size_t first) {
    load_columns(chunk, first);
    const float *least = chunk->columns.low;
    const float *most = chunk->columns.high;
    pvy_vec3 low = pvy_xyz((double)least[0], (double)least[1], (double)least[2]);
    pvy_vec3 high = pvy_xyz((double)most[0], (double)most[1], (double)most[2]);
    pvy_vec3 half_size = pvy_scale(pvy_subtract(high, low), 0.5);
    chunk->center = pvy_transform(&chunk->frame, pvy_add(low, half_size));
    chunk->largest = pvy_max(pvy_max_component(low), pvy_max_component(high));
    double error = chunk->set->scalar == PVY_DOUBLE ? narrowing_error(chunk) : 0;
    chunk->half_size =
        pvy_transform(&chunk->spread, pvy_add(half_size, pvy_xyz(error, error, error)));
    return chunk->largest < pvy_float_limit;
}

static pvy_row make_row(pvy_vec3 weights, double offset, double scale) {
    double inverse = 1 / scale;
    pvy_row row = {
        {(float)(weights.x * inverse), (float)(weights.y * inverse), (float)(weights.z * inverse)},
        (float)(offset * inverse)};
    return row;
}

static inline bool box_may_exceed(const pvy_chunk *chunk, pvy_vec3 direction, double threshold) {
    return !(pvy_dot(chunk->center, direction) +
                 pvy_dot(chunk->half_size, pvy_absolute(direction)) <=
             threshold);
}

bool pvy_chunk_may_exceed(const pvy_chunk *chunk, const pvy_vec3 directions[2],
                          const double thresholds[2]) {
    if (!box_may_exceed(chunk, directions[0], thresholds[0]) &&
        !box_may_exceed(chunk, directions[1], thresholds[1])) {
        return false;
    }
    const double *m = chunk->frame.m;
    double scales[2];
    pvy_row rows[2];
    for (int i = 0; i < 2; i++) {
        pvy_vec3 weights = pvy_xyz(pvy_dot(pvy_xyz(m[0], m[1], m[2]), directions[i]),
                                   pvy_dot(pvy_xyz(m[4], m[5], m[6]), directions[i]),
                                   pvy_dot(pvy_xyz(m[8], m[9], m[10]), directions[i]));
        scales[i] = pvy_max(pvy_max_component(weights), 1e-300);
        rows[i] = make_row(weights, 0, scales[i]);
    }
    float most[2];
    chunk->kernels->max_dots(&chunk->columns, rows, most);
    double error = pvy_row_error * chunk->largest + 1 / pvy_float_limit;
    for (int i = 0; i < 2; i++) {
        double offset = pvy_dot(pvy_xyz(m[12], m[13], m[14]), directions[i]);
        if (!(((double)most[i] + error) * scales[i] + offset <= thresholds[i])) {
            return true;
        }
    }
    return false;
}

double pvy_chunk_max_distance(const pvy_chunk *chunk, pvy_vec3 center, double enough) {
    pvy_vec3 corner = pvy_add(pvy_absolute(pvy_subtract(chunk->center, center)), chunk->half_size);
    if (pvy_dot(corner, corner) < enough * enough) {
        return sqrt(pvy_dot(corner, corner));
    }
    const double *m = chunk->frame.m;
    pvy_vec3 offset = pvy_subtract(pvy_xyz(m[12], m[13], m[14]), center);
    double largest = chunk->largest + pvy_max_component(offset) / chunk->scale;
    if (!(largest < pvy_float_limit && chunk->scale > 1e-300)) {
        return HUGE_VAL;
    }
    const pvy_row rows[3] = {make_row(pvy_xyz(m[0], m[4], m[8]), offset.x, chunk->scale),
                             make_row(pvy_xyz(m[1], m[5], m[9]), offset.y, chunk->scale),
                             make_row(pvy_xyz(m[2], m[6], m[10]), offset.z, chunk->scale)};
    // The errors of three rows, and of summing their squares, total less than three row errors.
    double most = sqrt((double)chunk->kernels->max_squared_length(&chunk->columns, rows)) +
                  3 * pvy_row_error * largest + 1 / pvy_float_limit;
    return most * chunk->scale;
}
