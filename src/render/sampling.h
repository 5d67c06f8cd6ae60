// Reading a texture as OpenGL does: bilinear, between two mipmap levels.
#ifndef RENDER_SAMPLING_H
#define RENDER_SAMPLING_H

#include "scene/draw_list.h"

// A place in a mesh's texture coordinates, and how it changes from one pixel to the next.
typedef struct footprint {
    pvy_vec2 uv, per_x, per_y;
} footprint;

// All ones where the material has no such texture.
linear_color sample_texture(const bitmap *images, const texture *map, const footprint *spot);

#endif
