// A band is a few rows of the picture, with eight samples in each pixel. One worker draws it whole.
//
// Drawing stores only which primitive is nearest at each sample. Shading comes after, once for each
// primitive that shows in a pixel, so hidden layers cost little.
#ifndef RENDER_BAND_H
#define RENDER_BAND_H

#include "render/frame.h"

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

typedef struct band {
    const frame *view;
    int top, bottom; // The rows from `top` up to but not including `bottom`.
    pixel_samples *pixels;
} band;

#endif
