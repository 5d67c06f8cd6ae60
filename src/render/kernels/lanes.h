// Eight values at once: the eight samples of a pixel.
//
// Only kernels include this. They are compiled twice, plain and for AVX2, and the two must give the
// same results, so nothing here may fuse or reorder arithmetic.
#ifndef RENDER_KERNELS_LANES_H
#define RENDER_KERNELS_LANES_H

#include <stdint.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

enum { LANE_COUNT = 8 };

// Either may be laid over an aligned array of its scalars. A comparison gives -1 or 0 in each lane.
typedef float float_lanes __attribute__((vector_size(4 * LANE_COUNT), may_alias));
typedef int32_t int_lanes __attribute__((vector_size(4 * LANE_COUNT), may_alias));

// Unlike fminf and fmaxf, these are one instruction. A NaN in either place gives `b`.
static inline float least(float a, float b) {
    return a < b ? a : b;
}

static inline float greatest(float a, float b) {
    return a > b ? a : b;
}

static inline float_lanes lanes_of(float value) {
    return (float_lanes){value, value, value, value, value, value, value, value};
}

static inline int_lanes lanes_pick_ints(int_lanes mask, int_lanes if_set, int_lanes if_clear) {
    return (if_set & mask) | (if_clear & ~mask);
}

static inline float_lanes lanes_pick(int_lanes mask, float_lanes if_set, float_lanes if_clear) {
    return (float_lanes)lanes_pick_ints(mask, (int_lanes)if_set, (int_lanes)if_clear);
}

#ifdef __AVX2__

static inline float_lanes lanes_min(float_lanes a, float_lanes b) {
    return _mm256_min_ps(a, b);
}

static inline float_lanes lanes_max(float_lanes a, float_lanes b) {
    return _mm256_max_ps(a, b);
}

// One bit for each lane of a comparison.
static inline unsigned lanes_bits(int_lanes mask) {
    return (unsigned)_mm256_movemask_ps((__m256)mask);
}

#else

static inline float_lanes lanes_min(float_lanes a, float_lanes b) {
    return lanes_pick(a < b, a, b);
}

static inline float_lanes lanes_max(float_lanes a, float_lanes b) {
    return lanes_pick(a > b, a, b);
}

static inline unsigned lanes_bits(int_lanes mask) {
    unsigned bits = 0;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        bits |= (unsigned)mask[lane] & 1U << lane;
    }
    return bits;
}

#endif

static inline float lanes_least(float_lanes values) {
    values = lanes_min(values, __builtin_shufflevector(values, values, 4, 5, 6, 7, 0, 1, 2, 3));
    values = lanes_min(values, __builtin_shufflevector(values, values, 2, 3, 0, 1, 6, 7, 4, 5));
    return least(values[0], values[1]);
}

#endif
