// The inner loops of a pass over points, in single precision. There are versions for AVX2 and for
// WebAssembly's SIMD, which give the same numbers. Define PIVOTRY_NO_SIMD to leave those out.
#ifndef PIVOTRY_KERNELS_H
#define PIVOTRY_KERNELS_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

// Windows is left out: gcc does not align its stack for these vectors.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32) && !defined(PIVOTRY_NO_SIMD)
#define PVY_HAS_AVX2_KERNELS
#include <immintrin.h>
#endif

#if defined(__wasm_simd128__) && !defined(PIVOTRY_NO_SIMD)
#define PVY_HAS_WASM_KERNELS
#include <wasm_simd128.h>
#endif

enum { PVY_CHUNK_SIZE = 256, PVY_LANES = 8 };

// A chunk of points as a structure of arrays, and its bounding box, which ignores NaN.
typedef struct pvy_columns {
    float values[3][PVY_CHUNK_SIZE];
    float low[3], high[3];
} pvy_columns;

// A matrix row: x * weights[0] + y * weights[1] + z * weights[2] + offset.
typedef struct pvy_row {
    float weights[3];
    float offset;
} pvy_row;

typedef struct pvy_kernels {
    // Packs a chunk of doubles as floats, measured from `origin`. `ahead` points to a later chunk
    // to prefetch.
    void (*narrow)(const char *points, size_t stride, const char *ahead, const double origin[3],
                   float packed[3 * PVY_CHUNK_SIZE]);
    void (*deinterleave)(const char *points, size_t stride, const char *ahead,
                         pvy_columns *columns);
    // Both skip NaN. max_dots ignores the rows' offsets, and max_squared_length sums the squares of
    // three rows.
    void (*max_dots)(const pvy_columns *columns, const pvy_row rows[2], float most[2]);
    float (*max_squared_length)(const pvy_columns *columns, const pvy_row rows[3]);
} pvy_kernels;

// Unlike fmaxf, this is one instruction. A NaN in `value` gives `best`.
static inline float pvy_max_float(float value, float best) {
    return value > best ? value : best;
}

// One running maximum for each lane lets the compiler use vector instructions.
static inline float pvy_max_of_floats(const float values[PVY_CHUNK_SIZE], float sign) {
    float best[PVY_LANES];
    for (size_t lane = 0; lane < PVY_LANES; lane++) {
        best[lane] = -HUGE_VALF;
    }
    for (size_t first = 0; first < PVY_CHUNK_SIZE; first += PVY_LANES) {
        for (size_t lane = 0; lane < PVY_LANES; lane++) {
            best[lane] = pvy_max_float(values[first + lane] * sign, best[lane]);
        }
    }
    for (size_t lane = 1; lane < PVY_LANES; lane++) {
        best[0] = pvy_max_float(best[lane], best[0]);
    }
    return best[0];
}

static inline void pvy_narrow(const char *points, size_t stride, const char *ahead,
                              const double origin[3], float packed[3 * PVY_CHUNK_SIZE]) {
    (void)ahead;
    for (size_t i = 0; i < PVY_CHUNK_SIZE; i++) {
        double point[3];
        memcpy(point, points + i * stride, sizeof point);
        for (size_t axis = 0; axis < 3; axis++) {
            packed[3 * i + axis] = (float)(point[axis] - origin[axis]);
        }
    }
}

static inline void pvy_deinterleave(const char *points, size_t stride, const char *ahead,
                                    pvy_columns *columns) {
    (void)ahead;
    for (size_t i = 0; i < PVY_CHUNK_SIZE; i++) {
        float point[3];
        memcpy(point, points + i * stride, sizeof point);
        columns->values[0][i] = point[0];
        columns->values[1][i] = point[1];
        columns->values[2][i] = point[2];
    }
    for (int axis = 0; axis < 3; axis++) {
        columns->low[axis] = -pvy_max_of_floats(columns->values[axis], -1);
        columns->high[axis] = pvy_max_of_floats(columns->values[axis], 1);
    }
}

static inline float pvy_dot_at(const pvy_columns *columns, size_t i, const pvy_row *row) {
    return columns->values[0][i] * row->weights[0] + columns->values[1][i] * row->weights[1] +
           columns->values[2][i] * row->weights[2];
}

static inline void pvy_max_dots(const pvy_columns *columns, const pvy_row rows[2], float most[2]) {
    for (int row = 0; row < 2; row++) {
        float dots[PVY_CHUNK_SIZE];
        for (size_t i = 0; i < PVY_CHUNK_SIZE; i++) {
            dots[i] = pvy_dot_at(columns, i, &rows[row]);
        }
        most[row] = pvy_max_of_floats(dots, 1);
    }
}

static inline float pvy_max_squared_length(const pvy_columns *columns, const pvy_row rows[3]) {
    float squares[PVY_CHUNK_SIZE];
    for (size_t i = 0; i < PVY_CHUNK_SIZE; i++) {
        float x = pvy_dot_at(columns, i, &rows[0]) + rows[0].offset;
        float y = pvy_dot_at(columns, i, &rows[1]) + rows[1].offset;
        float z = pvy_dot_at(columns, i, &rows[2]) + rows[2].offset;
        squares[i] = x * x + y * y + z * z;
    }
    return pvy_max_of_floats(squares, 1);
}

static const pvy_kernels pvy_portable_kernels = {pvy_narrow, pvy_deinterleave, pvy_max_dots,
                                                 pvy_max_squared_length};

#ifdef PVY_HAS_AVX2_KERNELS
#define PVY_AVX2 __attribute__((target("avx2"))) static inline

PVY_AVX2 float pvy_horizontal_max(__m256 lanes) {
    __m128 half = _mm_max_ps(_mm256_castps256_ps128(lanes), _mm256_extractf128_ps(lanes, 1));
    half = _mm_max_ps(half, _mm_movehl_ps(half, half));
    return _mm_cvtss_f32(_mm_max_ss(half, _mm_movehdup_ps(half)));
}

// Four packed points fill three vectors.
PVY_AVX2 void pvy_narrow_avx2(const char *points, size_t stride, const char *ahead,
                              const double origin[3], float packed[3 * PVY_CHUNK_SIZE]) {
    if (stride != 3 * sizeof(double)) {
        pvy_narrow(points, stride, ahead, origin, packed);
        return;
    }
    const __m256d origins[3] = {_mm256_setr_pd(origin[0], origin[1], origin[2], origin[0]),
                                _mm256_setr_pd(origin[1], origin[2], origin[0], origin[1]),
                                _mm256_setr_pd(origin[2], origin[0], origin[1], origin[2])};
    for (size_t i = 0; i < PVY_CHUNK_SIZE; i += 4) {
        __builtin_prefetch(ahead + i * stride);
        __builtin_prefetch(ahead + i * stride + 48);
#pragma GCC unroll 3
        for (size_t third = 0; third < 3; third++) {
            __m256d values;
            memcpy(&values, points + i * stride + third * sizeof values, sizeof values);
            _mm_storeu_ps(&packed[3 * i + 4 * third], _mm256_cvtpd_ps(values - origins[third]));
        }
    }
}

PVY_AVX2 __m256 pvy_load_halves(const char *low, const char *high) {
    __m128 halves[2];
    memcpy(&halves[0], low, sizeof *halves);
    memcpy(&halves[1], high, sizeof *halves);
    return _mm256_insertf128_ps(_mm256_castps128_ps256(halves[0]), halves[1], 1);
}

// Each half takes four packed points, as x0 y0 z0 x1, y1 z1 x2 y2 and z2 x3 y3 z3.
PVY_AVX2 void pvy_deinterleave_eight(const char *points, __m256 axes[3]) {
    __m256 first = pvy_load_halves(points, points + 48);
    __m256 second = pvy_load_halves(points + 16, points + 64);
    __m256 third = pvy_load_halves(points + 32, points + 80);
    __m256 late_xy = _mm256_shuffle_ps(second, third, _MM_SHUFFLE(2, 1, 3, 2));
    __m256 early_yz = _mm256_shuffle_ps(first, second, _MM_SHUFFLE(1, 0, 2, 1));
    axes[0] = _mm256_shuffle_ps(first, late_xy, _MM_SHUFFLE(2, 0, 3, 0));
    axes[1] = _mm256_shuffle_ps(early_yz, late_xy, _MM_SHUFFLE(3, 1, 2, 0));
    axes[2] = _mm256_shuffle_ps(early_yz, third, _MM_SHUFFLE(3, 0, 3, 1));
}

PVY_AVX2 void pvy_deinterleave_avx2(const char *points, size_t stride, const char *ahead,
                                    pvy_columns *columns) {
    if (stride != 3 * sizeof(float)) {
        pvy_deinterleave(points, stride, ahead, columns);
        return;
    }
    const __m256 infinity = _mm256_set1_ps(HUGE_VALF);
    __m256 low[3] = {infinity, infinity, infinity};
    __m256 high[3] = {-infinity, -infinity, -infinity};
    for (size_t i = 0; i < PVY_CHUNK_SIZE; i += PVY_LANES) {
        __m256 axes[3];
        __builtin_prefetch(ahead + i * stride);
        __builtin_prefetch(ahead + i * stride + 48);
        pvy_deinterleave_eight(points + i * stride, axes);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            _mm256_storeu_ps(&columns->values[axis][i], axes[axis]);
            low[axis] = _mm256_min_ps(axes[axis], low[axis]);
            high[axis] = _mm256_max_ps(axes[axis], high[axis]);
        }
    }
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        columns->low[axis] = -pvy_horizontal_max(-low[axis]);
        columns->high[axis] = pvy_horizontal_max(high[axis]);
    }
}

PVY_AVX2 __m256 pvy_dots_at(const pvy_columns *columns, size_t i, const pvy_row *row) {
    return _mm256_loadu_ps(&columns->values[0][i]) * row->weights[0] +
           _mm256_loadu_ps(&columns->values[1][i]) * row->weights[1] +
           _mm256_loadu_ps(&columns->values[2][i]) * row->weights[2];
}

// Two running maxima for each row, so that one step need not wait for the one before.
PVY_AVX2 void pvy_max_dots_avx2(const pvy_columns *columns, const pvy_row rows[2], float most[2]) {
    const __m256 least = _mm256_set1_ps(-HUGE_VALF);
    __m256 even[2] = {least, least};
    __m256 odd[2] = {least, least};
    for (size_t i = 0; i < PVY_CHUNK_SIZE; i += 2 * (size_t)PVY_LANES) {
#pragma GCC unroll 2
        for (int row = 0; row < 2; row++) {
            even[row] = _mm256_max_ps(pvy_dots_at(columns, i, &rows[row]), even[row]);
            odd[row] = _mm256_max_ps(pvy_dots_at(columns, i + PVY_LANES, &rows[row]), odd[row]);
        }
    }
    most[0] = pvy_horizontal_max(_mm256_max_ps(even[0], odd[0]));
    most[1] = pvy_horizontal_max(_mm256_max_ps(even[1], odd[1]));
}

PVY_AVX2 float pvy_max_squared_length_avx2(const pvy_columns *columns, const pvy_row rows[3]) {
    __m256 best = _mm256_set1_ps(-HUGE_VALF);
    for (size_t i = 0; i < PVY_CHUNK_SIZE; i += PVY_LANES) {
        __m256 x = pvy_dots_at(columns, i, &rows[0]) + rows[0].offset;
        __m256 y = pvy_dots_at(columns, i, &rows[1]) + rows[1].offset;
        __m256 z = pvy_dots_at(columns, i, &rows[2]) + rows[2].offset;
        best = _mm256_max_ps(x * x + y * y + z * z, best);
    }
    return pvy_horizontal_max(best);
}

static const pvy_kernels pvy_avx2_kernels = {pvy_narrow_avx2, pvy_deinterleave_avx2,
                                             pvy_max_dots_avx2, pvy_max_squared_length_avx2};
#endif

#ifdef PVY_HAS_WASM_KERNELS
// pmax and pmin give their first argument if the second is NaN.
static inline float pvy_horizontal_max(v128_t lanes) {
    lanes = wasm_f32x4_pmax(lanes, wasm_i32x4_shuffle(lanes, lanes, 2, 3, 0, 1));
    lanes = wasm_f32x4_pmax(lanes, wasm_i32x4_shuffle(lanes, lanes, 1, 0, 3, 2));
    return wasm_f32x4_extract_lane(lanes, 0);
}

// Each of four points is loaded with one float too many, which for the last comes before it.
static inline void pvy_deinterleave_four(const char *points, size_t stride, v128_t axes[3]) {
    v128_t a = wasm_v128_load(points);
    v128_t b = wasm_v128_load(points + stride);
    v128_t c = wasm_v128_load(points + 2 * stride);
    v128_t d = wasm_v128_load(points + 3 * stride - sizeof(float));
    v128_t early_xy = wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
    v128_t late_xy = wasm_i32x4_shuffle(c, d, 0, 5, 1, 6);
    axes[0] = wasm_i64x2_shuffle(early_xy, late_xy, 0, 2);
    axes[1] = wasm_i64x2_shuffle(early_xy, late_xy, 1, 3);
    axes[2] = wasm_i64x2_shuffle(wasm_i32x4_shuffle(a, b, 2, 6, 3, 7),
                                 wasm_i32x4_shuffle(c, d, 2, 7, 3, 4), 0, 2);
}

static inline void pvy_deinterleave_wasm(const char *points, size_t stride, const char *ahead,
                                         pvy_columns *columns) {
    (void)ahead;
    const v128_t infinity = wasm_f32x4_splat(HUGE_VALF);
    const v128_t least = wasm_f32x4_neg(infinity);
    v128_t low[3] = {infinity, infinity, infinity};
    v128_t high[3] = {least, least, least};
    for (size_t i = 0; i < PVY_CHUNK_SIZE; i += 4) {
        v128_t axes[3];
        pvy_deinterleave_four(points + i * stride, stride, axes);
        for (int axis = 0; axis < 3; axis++) {
            wasm_v128_store(&columns->values[axis][i], axes[axis]);
            low[axis] = wasm_f32x4_pmin(low[axis], axes[axis]);
            high[axis] = wasm_f32x4_pmax(high[axis], axes[axis]);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        columns->low[axis] = -pvy_horizontal_max(wasm_f32x4_neg(low[axis]));
        columns->high[axis] = pvy_horizontal_max(high[axis]);
    }
}

static inline float pvy_max_dot_wasm(const pvy_columns *columns, const pvy_row *row) {
    v128_t best = wasm_f32x4_splat(-HUGE_VALF);
    for (size_t i = 0; i < PVY_CHUNK_SIZE; i += 4) {
        v128_t terms[3];
        for (int axis = 0; axis < 3; axis++) {
            terms[axis] = wasm_f32x4_mul(wasm_v128_load(&columns->values[axis][i]),
                                         wasm_f32x4_splat(row->weights[axis]));
        }
        best = wasm_f32x4_pmax(best, wasm_f32x4_add(wasm_f32x4_add(terms[0], terms[1]), terms[2]));
    }
    return pvy_horizontal_max(best);
}

static inline void pvy_max_dots_wasm(const pvy_columns *columns, const pvy_row rows[2],
                                     float most[2]) {
    most[0] = pvy_max_dot_wasm(columns, &rows[0]);
    most[1] = pvy_max_dot_wasm(columns, &rows[1]);
}

static const pvy_kernels pvy_wasm_kernels = {pvy_narrow, pvy_deinterleave_wasm, pvy_max_dots_wasm,
                                             pvy_max_squared_length};
#endif

static inline const pvy_kernels *pvy_fastest_kernels(void) {
#ifdef PVY_HAS_AVX2_KERNELS
    if (__builtin_cpu_supports("avx2")) {
        return &pvy_avx2_kernels;
    }
#elif defined(PVY_HAS_WASM_KERNELS)
    return &pvy_wasm_kernels;
#endif
    return &pvy_portable_kernels;
}

#endif
