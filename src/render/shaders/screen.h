// What the effects that compare a pixel with its neighbours know of the camera. Their depths are
// reversed: 1 at the near plane and 0 at the far one, and linear across a plane in the picture.
#ifndef RENDER_SHADERS_SCREEN_H
#define RENDER_SHADERS_SCREEN_H

#include "base/shader_types.h"

SHADER_CONSTANT(OCCLUSION_TAPS, 32);

// Pixels count from the top left. C lays this out as a std140 block does.
SHADER_STRUCT(screen_metrics) {
    // From a pixel to the ground shadow's homogeneous u, v and w.
    vec4 to_shadow[3];
    // Each has an offset in cells of the occlusion's grid, and then its squared length.
    vec4 occlusion_taps[OCCLUSION_TAPS];
    float occlusion_radius; // In cells.
    float cell_size;        // In pixels.
    float reach;            // The distance in pixels to the neighbours, and an outline's width.
    // At depth z, going a pixel's width toward the camera adds z * depth_scale + depth_offset.
    float depth_scale, depth_offset;
    // The ray through a pixel is (x * ray_per_x + ray_left, y * ray_per_y + ray_top, -1).
    float ray_left, ray_top, ray_per_x, ray_per_y;
    float width, height;
};

#endif
