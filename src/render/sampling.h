// Texture sampling with trilinear filtering, as in OpenGL.
#ifndef RENDER_SAMPLING_H
#define RENDER_SAMPLING_H

#include "scene/draw_list.h"

// Texture coordinates and their screen-space derivatives.
typedef struct footprint {
    float2 uv, ddx, ddy;
} footprint;

linear_color sample_texture(const bitmap *images, const texture *map, const footprint *lookup);

#endif
