// Screen-space ambient occlusion, on a coarse grid of depths. Every cell takes the same taps, so
// there is no noise to remove, and a small blur joins the steps that single taps leave. The radius
// is a fraction of the picture, so the model's scale does not matter.
//
// A float_lanes is one cell in GLSL, and eight side by side in C. An empty cell's depth is 0.
#ifndef RENDER_SHADERS_OCCLUSION_H
#define RENDER_SHADERS_OCCLUSION_H

#include "render/kernels/cells.h"
#include "render/shaders/outlines.h"

// A cell's tangent plane. Heights are toward the camera, in cells.
SHADER_STRUCT(cell_plane) {
    float_lanes depth, to_cells;
    float_lanes per_x, per_y;
    float_lanes squared_cosine; // Of its tilt.
};

// The gentler of the slopes on either side, since the other may cross an edge.
SHADER_FUNCTION float_lanes slope_across(grid_cell cell, cell_plane plane, int x, int y) {
    float_lanes before = (plane.depth - cell_depth(cell, -x, -y)) * plane.to_cells;
    float_lanes after = (cell_depth(cell, x, y) - plane.depth) * plane.to_cells;
    float_lanes gentler = lanes_select(lanes_abs(before) < lanes_abs(after), before, after);
    return lanes_min(lanes_max(gentler, lanes_splat(-50)), lanes_splat(50));
}

SHADER_FUNCTION cell_plane plane_of(screen_metrics screen, grid_cell cell) {
    cell_plane plane;
    plane.depth = cell_depth(cell, 0, 0);
    plane.to_cells = depth_to_lengths(screen, plane.depth, screen.cell_size);
    plane.per_x = plane.per_y = plane.squared_cosine = lanes_splat(0);
    plane.per_x = slope_across(cell, plane, 1, 0);
    plane.per_y = slope_across(cell, plane, 0, 1);
    plane.squared_cosine = 1 / (1 + plane.per_x * plane.per_x + plane.per_y * plane.per_y);
    return plane;
}

// A tap hides the squared sine of its elevation, as a horizon does of cosine-weighted light. One
// that is far in front hides nothing, or the nearer thing would have a dark halo.
SHADER_FUNCTION float_lanes tap_occlusion(grid_cell cell, cell_plane plane, vec4 tap,
                                          float falloff) {
    float_lanes depth = cell_depth(cell, to_int(tap[0]), to_int(tap[1]));
    float_lanes rise = (depth - plane.depth) * plane.to_cells;
    float_lanes height =
        lanes_max(rise - plane.per_x * tap[0] - plane.per_y * tap[1], lanes_splat(0));
    float_lanes squared_distance = rise * rise + tap[2];
    float_lanes hidden = height * height * plane.squared_cosine / squared_distance - 0.02F;
    return lanes_select(depth > 0, lanes_max(hidden, lanes_splat(0)), lanes_splat(0)) *
           lanes_max(1 - squared_distance * falloff, lanes_splat(0));
}

// From 0 in the open to nearly 1 in a slot.
SHADER_FUNCTION float_lanes raw_occlusion(screen_metrics screen, grid_cell cell) {
    cell_plane plane = plane_of(screen, cell);
    float falloff = 1 / (9 * screen.occlusion_radius * screen.occlusion_radius);
    float_lanes sum = lanes_splat(0);
    for (int i = 0; i < OCCLUSION_TAPS; i++) {
        sum += tap_occlusion(cell, plane, screen.occlusion_taps[i], falloff);
    }
    sum *= 3.5F / to_float(OCCLUSION_TAPS);
    // A cell with nothing on either side has no known plane.
    return sum / (1 + sum) * is_covered(plane.depth) *
           is_covered(cell_depth(cell, -1, 0) + cell_depth(cell, 1, 0)) *
           is_covered(cell_depth(cell, 0, -1) + cell_depth(cell, 0, 1));
}

// A tent over 5 x 5 cells, of those that lie near this one's plane.
SHADER_FUNCTION float_lanes blurred_occlusion(grid_cell cell, cell_plane plane) {
    float_lanes sum = lanes_splat(0);
    float_lanes weights = lanes_splat(0);
    for (int y = -2; y <= 2; y++) {
        for (int x = -2; x <= 2; x++) {
            float_lanes depth = cell_depth(cell, x, y);
            float_lanes height = (depth - plane.depth) * plane.to_cells -
                                 plane.per_x * to_float(x) - plane.per_y * to_float(y);
            float_lanes alike = 1 - height * height * plane.squared_cosine * 0.25F;
            float_lanes weight =
                lanes_select(depth > 0, lanes_max(alike, lanes_splat(0)), lanes_splat(0)) *
                ((3 - fabsf(to_float(x))) * (3 - fabsf(to_float(y))));
            sum += cell_occlusion(cell, x, y) * weight;
            weights += weight;
        }
    }
    return sum / (weights + 1e-6F) * is_covered(plane.depth);
}

// The reciprocal of the difference in depth at which a pixel begins to be on another surface. It is
// 0 for an empty cell.
SHADER_FUNCTION float_lanes depth_sharpness(cell_plane plane) {
    return plane.to_cells / (1.5F + lanes_abs(plane.per_x) + lanes_abs(plane.per_y)) *
           is_covered(plane.depth);
}

// The four cells around a pixel, row by row.
SHADER_STRUCT(cell_quad) {
    vec4 depths, sharpness, occlusion;
};

// Bilinear interpolation among the cells that are on the surface at this depth.
SHADER_FUNCTION float upsampled_occlusion(cell_quad cells, float right, float down, float depth) {
    vec4 gaps = (cells.depths - depth) * cells.sharpness;
    vec4 unlike = 1 + gaps * gaps;
    vec4 weights =
        (vec4(1 - right, right, 1 - right, right) * vec4(1 - down, 1 - down, down, down) + 0.02F) *
        min(cells.depths * 1e30F, vec4(1, 1, 1, 1)) / (unlike * unlike);
    vec4 parts = weights * cells.occlusion;
    return (parts[0] + parts[1] + parts[2] + parts[3]) /
           (weights[0] + weights[1] + weights[2] + weights[3] + 0.002F);
}

#endif
