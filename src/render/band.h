// A band is a few rows of the picture, with 8x MSAA. One worker draws a whole band.
//
// Rasterization fills a visibility buffer: the depth and id of the nearest primitive at each
// sample. Shading is deferred, and runs once for each primitive visible in a pixel, so overdraw
// costs little.
#ifndef RENDER_BAND_H
#define RENDER_BAND_H

#include "render/surface.h"

enum {
    BAND_HEIGHT = 16,
    SAMPLE_COUNT = 8,
    ALL_SAMPLES = (1 << SAMPLE_COUNT) - 1,
    NO_PRIMITIVE = -1
};

// Where the samples lie in a pixel: Direct3D's standard pattern, in which no two share a row or a
// column.
#define SAMPLE_XS                                                                                  \
    { 9 / 16.F, 7 / 16.F, 13 / 16.F, 5 / 16.F, 3 / 16.F, 1 / 16.F, 11 / 16.F, 15 / 16.F }
#define SAMPLE_YS                                                                                  \
    { 5 / 16.F, 11 / 16.F, 9 / 16.F, 3 / 16.F, 13 / 16.F, 7 / 16.F, 15 / 16.F, 1 / 16.F }

typedef struct pixel_samples {
    _Alignas(64) float depths[SAMPLE_COUNT]; // Greater is nearer.
    union {
        int32_t ids[SAMPLE_COUNT];
        packed_surface surfaces[SAMPLE_COUNT]; // Shading puts these in the ids' place.
    };
} pixel_samples;

static const pixel_samples clear_samples = {{-1, -1, -1, -1, -1, -1, -1, -1},
                                            {{-1, -1, -1, -1, -1, -1, -1, -1}}};

// The nearest primitive at a pixel's centre. Its depth is above the complement of its id, so the
// greater of two is the nearer, or at equal depth the one that is drawn first.
typedef int64_t center_sample;

enum { CLEAR_CENTER = 0 };

static inline center_sample make_center(float depth, uint32_t id) {
    int32_t bits = 0;
    memcpy(&bits, &depth, sizeof bits);
    return bits * (INT64_C(1) << 32) + ~id;
}

static inline uint32_t center_id(center_sample sample) {
    return ~(uint32_t)sample;
}

// The transparent surfaces blended over a pixel's samples, with premultiplied alpha.
typedef struct blend_layer {
    linear_color samples[SAMPLE_COUNT];
} blend_layer;

// The shading position for a coverage mask. As in centroid sampling, a partly covered pixel uses a
// covered sample, since its centre may be outside the primitive.
static inline pvy_vec2 shading_position(int column, int row, unsigned samples) {
    static const float xs[SAMPLE_COUNT] = SAMPLE_XS;
    static const float ys[SAMPLE_COUNT] = SAMPLE_YS;
    int first = __builtin_ctz(samples);
    return samples == ALL_SAMPLES ? pvy_xy(column + 0.5, row + 0.5)
                                  : pvy_xy(column + (double)xs[first], row + (double)ys[first]);
}

typedef struct band {
    const frame *view;
    // The rows from `top` up to but not including `bottom`. They include the frame's overlap.
    int top, bottom;
    pixel_samples *pixels;     // Null unless colours are wanted.
    center_sample *centers;    // Null unless depth, normals or ids are.
    blend_layer *blend_layers; // Null until something transparent is drawn.
    surface_cache *surfaces;
    // Shading fills in these: each pixel's sum over its opaque samples, and a list of the pixels
    // that show anything, with each row's start in that and then its end.
    linear_color *sums;
    int *drawn;
    int row_starts[BAND_HEIGHT + 2 * MOST_REACH + 1];
} band;

// These two are for the samples in a mask, which the primitive covers.
static inline fragment shade_samples(band *rows, int32_t id, int column, int row,
                                     unsigned samples) {
    const surface *entry = prepared_surface(rows->surfaces, (uint32_t)id);
    return entry->varies ? shade_surface(rows->view, entry, shading_position(column, row, samples))
                         : entry->uniform;
}

static inline float opacity_of_samples(band *rows, int32_t id, int column, int row,
                                       unsigned samples) {
    const surface *entry = prepared_surface(rows->surfaces, (uint32_t)id);
    return entry->varies
               ? surface_opacity(rows->view, entry, shading_position(column, row, samples))
               : entry->uniform.opacity;
}

#endif
