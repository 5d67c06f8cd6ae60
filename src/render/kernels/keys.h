// The depth test, on eight of a band's keys at once.
#ifndef RENDER_KERNELS_KEYS_H
#define RENDER_KERNELS_KEYS_H

#include "render/band.h"
#include "render/kernels/lanes.h"

// Four keys, at any place in an array of them.
typedef depth_key key_lanes __attribute__((vector_size(32), aligned(8), may_alias));

// The place among eight keys of each lane's. It is the order that takes the fewest shuffles.
#define KEY_PLACES                                                                                 \
    { 0, 1, 4, 5, 2, 3, 6, 7 }

#ifdef __AVX2__
static inline key_lanes nearer_keys(key_lanes a, key_lanes b) {
    return _mm256_max_pd(a, b);
}

static inline key_lanes farther_keys(key_lanes a, key_lanes b) {
    return _mm256_min_pd(a, b);
}

#else
static inline key_lanes nearer_keys(key_lanes a, key_lanes b) {
    for (int i = 0; i < 4; i++) {
        a[i] = a[i] > b[i] ? a[i] : b[i];
    }
    return a;
}

static inline key_lanes farther_keys(key_lanes a, key_lanes b) {
    for (int i = 0; i < 4; i++) {
        a[i] = a[i] < b[i] ? a[i] : b[i];
    }
    return a;
}
#endif

static inline void keep_nearer(depth_key keys[LANE_COUNT], int_lanes covered, float_lanes depths,
                               uint32_t id) {
    int_lanes high = covered & (int_lanes)depths;
    int_lanes low = covered & (int32_t)~id;
    key_lanes *kept = (key_lanes *)keys;
    kept[0] = nearer_keys((key_lanes)__builtin_shufflevector(low, high, 0, 8, 1, 9, 4, 12, 5, 13),
                          kept[0]);
    kept[1] = nearer_keys((key_lanes)__builtin_shufflevector(low, high, 2, 10, 3, 11, 6, 14, 7, 15),
                          kept[1]);
}

static inline float_lanes depths_of_keys(const depth_key keys[LANE_COUNT]) {
    const key_lanes *kept = (const key_lanes *)keys;
    return __builtin_shufflevector((float_lanes)kept[0], (float_lanes)kept[1], 1, 3, 9, 11, 5, 7,
                                   13, 15);
}

static inline int_lanes ids_of_keys(const depth_key keys[LANE_COUNT]) {
    const key_lanes *kept = (const key_lanes *)keys;
    return ~(int_lanes)__builtin_shufflevector((float_lanes)kept[0], (float_lanes)kept[1], 0, 2, 8,
                                               10, 4, 6, 12, 14);
}

#endif
