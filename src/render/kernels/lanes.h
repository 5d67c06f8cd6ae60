// SIMD vectors of eight lanes: the samples of a pixel, or one value of eight primitives.
//
// Only kernels include this. They are compiled twice, plain and for AVX2, and the two must give the
// same results, so nothing here may fuse or reorder arithmetic.
#ifndef RENDER_KERNELS_LANES_H
#define RENDER_KERNELS_LANES_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

enum { LANE_COUNT = 8 };

// Both types may alias an aligned array of their scalars. A comparison gives -1 or 0 in each lane.
typedef float float_lanes __attribute__((vector_size(4 * LANE_COUNT), may_alias));
typedef int32_t int_lanes __attribute__((vector_size(4 * LANE_COUNT), may_alias));

// Unlike fminf and fmaxf, `least` and `greatest` are one instruction. A NaN operand gives `b`.
static inline float least(float a, float b) {
    return a < b ? a : b;
}

static inline float greatest(float a, float b) {
    return a > b ? a : b;
}

static inline float_lanes lanes_splat(float value) {
    return (float_lanes){value, value, value, value, value, value, value, value};
}

static inline int_lanes lanes_select_ints(int_lanes mask, int_lanes if_set, int_lanes if_clear) {
    return (if_set & mask) | (if_clear & ~mask);
}

// These two take any alignment.
static inline float_lanes lanes_load(const void *values) {
    float_lanes loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

static inline void lanes_store(void *place, float_lanes values) {
    memcpy(place, &values, sizeof values);
}

static inline int_lanes lanes_truncate(float_lanes values) {
    return __builtin_convertvector(values, int_lanes);
}

static inline float_lanes lanes_from_ints(int_lanes values) {
    return __builtin_convertvector(values, float_lanes);
}

static const int_lanes lane_numbers = {0, 1, 2, 3, 4, 5, 6, 7};

#ifdef __AVX2__
// Each lane gets the value that the low three bits of its index name.
static inline int_lanes lanes_permute(int_lanes table, int_lanes indices) {
    return (int_lanes)_mm256_permutevar8x32_epi32((__m256i)table, (__m256i)indices);
}

static inline float_lanes lanes_min(float_lanes a, float_lanes b) {
    return _mm256_min_ps(a, b);
}

static inline float_lanes lanes_max(float_lanes a, float_lanes b) {
    return _mm256_max_ps(a, b);
}

// One bit for each lane of a comparison.
static inline unsigned lanes_movemask(int_lanes mask) {
    return (unsigned)_mm256_movemask_ps((__m256)mask);
}

static inline float_lanes lanes_select(int_lanes mask, float_lanes if_set, float_lanes if_clear) {
    return _mm256_blendv_ps(if_clear, if_set, (__m256)mask);
}

// Whether any bit is set.
static inline bool lanes_any(int_lanes bits) {
    return !_mm256_testz_si256((__m256i)bits, (__m256i)bits);
}

// For values within the range of an int.
static inline float_lanes lanes_ceil(float_lanes values) {
    return _mm256_ceil_ps(values);
}

static inline float_lanes lanes_sqrt(float_lanes values) {
    return _mm256_sqrt_ps(values);
}

#else
static inline float_lanes lanes_select(int_lanes mask, float_lanes if_set, float_lanes if_clear) {
    return (float_lanes)lanes_select_ints(mask, (int_lanes)if_set, (int_lanes)if_clear);
}

static inline bool lanes_any(int_lanes bits) {
    int32_t all = 0;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        all |= bits[lane];
    }
    return all != 0;
}

static inline float_lanes lanes_ceil(float_lanes values) {
    int_lanes whole = lanes_truncate(values);
    return lanes_from_ints(whole - (lanes_from_ints(whole) < values));
}

static inline float_lanes lanes_sqrt(float_lanes values) {
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        values[lane] = sqrtf(values[lane]);
    }
    return values;
}

static inline int_lanes lanes_permute(int_lanes table, int_lanes indices) {
    int_lanes found = {0};
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        found[lane] = table[indices[lane] & 7];
    }
    return found;
}

static inline float_lanes lanes_min(float_lanes a, float_lanes b) {
    return lanes_select(a < b, a, b);
}

static inline float_lanes lanes_max(float_lanes a, float_lanes b) {
    return lanes_select(a > b, a, b);
}

static inline unsigned lanes_movemask(int_lanes mask) {
    unsigned bits = 0;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        bits |= (unsigned)mask[lane] & 1U << lane;
    }
    return bits;
}

#endif

// A left-packing table: for each 8-bit mask, the indices of its set bits, one hexadecimal digit
// each. Each macro adds one mask bit, and shifts that bit's index in as the lowest digit.
#define PACKINGS_1(higher) (higher), (higher) << 4
#define PACKINGS_2(higher) PACKINGS_1(higher), PACKINGS_1((higher) << 4 | 1)
#define PACKINGS_3(higher) PACKINGS_2(higher), PACKINGS_2((higher) << 4 | 2)
#define PACKINGS_4(higher) PACKINGS_3(higher), PACKINGS_3((higher) << 4 | 3)
#define PACKINGS_5(higher) PACKINGS_4(higher), PACKINGS_4((higher) << 4 | 4)
#define PACKINGS_6(higher) PACKINGS_5(higher), PACKINGS_5((higher) << 4 | 5)
#define PACKINGS_7(higher) PACKINGS_6(higher), PACKINGS_6((higher) << 4 | 6)

// The indices for lanes_permute that move the lanes in this mask to the front, in order.
static inline int_lanes lanes_packing(unsigned bits) {
    static const uint32_t packings[256] = {PACKINGS_7(0U), PACKINGS_7(7U)};
    return ((int_lanes){0} + (int32_t)packings[bits]) >> lane_numbers * 4;
}

static inline float_lanes lanes_abs(float_lanes values) {
    return (float_lanes)((int_lanes)values & INT32_MAX);
}

// Negates each value whose lane of `signs` has its sign bit set.
static inline float_lanes lanes_flip(float_lanes values, float_lanes signs) {
    return (float_lanes)((int_lanes)values ^ ((int_lanes)signs & INT32_MIN));
}

static inline float_lanes lanes_min3(float_lanes a, float_lanes b, float_lanes c) {
    return lanes_min(lanes_min(a, b), c);
}

static inline float_lanes lanes_max3(float_lanes a, float_lanes b, float_lanes c) {
    return lanes_max(lanes_max(a, b), c);
}

// NaN gives 0.
static inline float_lanes lanes_saturate(float_lanes values) {
    return lanes_min(lanes_max(values, lanes_splat(0)), lanes_splat(1));
}

static inline float lanes_sum(float_lanes values) {
    values += __builtin_shufflevector(values, values, 4, 5, 6, 7, 0, 1, 2, 3);
    values += __builtin_shufflevector(values, values, 2, 3, 0, 1, 6, 7, 4, 5);
    return values[0] + values[1];
}

static inline float lanes_least(float_lanes values) {
    values = lanes_min(values, __builtin_shufflevector(values, values, 4, 5, 6, 7, 0, 1, 2, 3));
    values = lanes_min(values, __builtin_shufflevector(values, values, 2, 3, 0, 1, 6, 7, 4, 5));
    return least(values[0], values[1]);
}

#endif
