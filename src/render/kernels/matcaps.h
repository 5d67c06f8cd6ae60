// A triangle's place in its matcap, which binning finds and shading reads.
#ifndef RENDER_KERNELS_MATCAPS_H
#define RENDER_KERNELS_MATCAPS_H

#include "render/kernels/corners.h"
#include "render/matcap.h"

// From its top bit down, a matcap_place holds the matcap's number, and then v and u in texels with
// a fraction.
enum {
    FRACTION_BITS = 7,
    COORDINATE_BITS = 14,
    COORDINATE_MASK = (1 << COORDINATE_BITS) - 1,
    LAST_COORDINATE = (MATCAP_SIDE - 1) << FRACTION_BITS
};

typedef uint32_t place_lanes __attribute__((vector_size(sizeof(int_lanes))));

// The octahedral map of octahedral_coordinate, for normals of any length.
static inline place_lanes encode_places(int matcap, corner_lanes normal) {
    float_lanes scale = 0.5F * LAST_COORDINATE /
                        (lanes_abs(normal.x) + lanes_abs(normal.y) + lanes_abs(normal.z) + 1e-30F);
    float_lanes fold = lanes_max(-normal.z, lanes_splat(0));
    place_lanes coordinates[2];
    for (int i = 0; i < 2; i++) {
        float_lanes along = i == 0 ? normal.x : normal.y;
        float_lanes at =
            (along + lanes_flip(fold, along)) * scale + (0.5F * LAST_COORDINATE + 0.5F);
        coordinates[i] = (place_lanes)lanes_truncate(
            lanes_min(lanes_max(at, lanes_splat(0)), lanes_splat(LAST_COORDINATE)));
    }
    return (uint32_t)matcap << 2 * COORDINATE_BITS | coordinates[1] << COORDINATE_BITS |
           coordinates[0];
}

// Of unit length.
static inline corner_lanes decode_normals(place_lanes places) {
    float_lanes x =
        lanes_from_ints((int_lanes)places & COORDINATE_MASK) * (2.0F / LAST_COORDINATE) - 1;
    float_lanes y = lanes_from_ints((int_lanes)places >> COORDINATE_BITS & COORDINATE_MASK) *
                        (2.0F / LAST_COORDINATE) -
                    1;
    float_lanes z = 1 - lanes_abs(x) - lanes_abs(y);
    float_lanes fold = lanes_max(-z, lanes_splat(0));
    x -= lanes_flip(fold, x);
    y -= lanes_flip(fold, y);
    float_lanes scale = 1 / lanes_sqrt(x * x + y * y + z * z);
    return (corner_lanes){x * scale, y * scale, z * scale};
}

// The texel for each sample. Each rounds at its own fraction, so that a pixel's mean is as smooth
// as a bilinear filter's. A place of 0 gives a texel that is all zero.
static inline int_lanes find_texels(place_lanes places) {
    static const place_lanes across = {72, 56, 104, 40, 24, 8, 88, 120};
    static const place_lanes down = {40, 88, 72, 24, 104, 56, 120, 8};
    places += down << COORDINATE_BITS | across;
    place_lanes rows = (places >> 2 * COORDINATE_BITS) * MATCAP_SIDE +
                       ((places >> COORDINATE_BITS & COORDINATE_MASK) >> FRACTION_BITS);
    return (int_lanes)(rows * MATCAP_SIDE + ((places & COORDINATE_MASK) >> FRACTION_BITS));
}

#endif
