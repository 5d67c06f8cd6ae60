// A band is a few rows of the picture, with eight samples in each pixel. One worker draws it whole.
//
// Drawing stores only which primitive is nearest at each sample. Shading comes after, once for each
// primitive that shows in a pixel, so hidden layers cost little.
#ifndef RENDER_BAND_H
#define RENDER_BAND_H

#include "render/surface.h"

enum { BAND_HEIGHT = 16, SAMPLE_COUNT = 8, NO_PRIMITIVE = -1 };

// Where the samples lie in a pixel: Direct3D's standard pattern, in which no two share a row or a
// column.
#define SAMPLE_XS                                                                                  \
    { 9 / 16.F, 7 / 16.F, 13 / 16.F, 5 / 16.F, 3 / 16.F, 1 / 16.F, 11 / 16.F, 15 / 16.F }
#define SAMPLE_YS                                                                                  \
    { 5 / 16.F, 11 / 16.F, 9 / 16.F, 3 / 16.F, 13 / 16.F, 7 / 16.F, 15 / 16.F, 1 / 16.F }

typedef struct pixel_samples {
    _Alignas(64) float depths[SAMPLE_COUNT]; // Greater is nearer.
    int32_t ids[SAMPLE_COUNT];
} pixel_samples;

static const pixel_samples clear_samples = {{-1, -1, -1, -1, -1, -1, -1, -1},
                                            {-1, -1, -1, -1, -1, -1, -1, -1}};

// What see-through surfaces have laid over a pixel's samples, with alpha multiplied in.
typedef struct blend_layer {
    linear_color samples[SAMPLE_COUNT];
} blend_layer;

// Where to shade for these samples of a pixel, a bit for each. The centre of a pixel that is only
// partly covered may be off the primitive.
static inline pvy_vec2 spot_for(int column, int row, unsigned samples) {
    static const float xs[SAMPLE_COUNT] = SAMPLE_XS;
    static const float ys[SAMPLE_COUNT] = SAMPLE_YS;
    int first = __builtin_ctz(samples);
    return samples == (1U << SAMPLE_COUNT) - 1
               ? pvy_xy(column + 0.5, row + 0.5)
               : pvy_xy(column + (double)xs[first], row + (double)ys[first]);
}

typedef struct band {
    const frame *view;
    int top, bottom; // The rows from `top` up to but not including `bottom`.
    pixel_samples *pixels;
    blend_layer *blend_layers; // Null until something see-through is drawn.
    surface_cache *surfaces;
} band;

#endif
