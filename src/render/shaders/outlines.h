// Outlines and eye-dome lighting. Each sample of a pixel is compared with the same sample of its
// neighbours, so both are as well anti-aliased as the model.
//
// A float_lanes is one float in GLSL, and all of a pixel's samples in C.
#ifndef RENDER_SHADERS_OUTLINES_H
#define RENDER_SHADERS_OUTLINES_H

#include "render/kernels/lanes.h"
#include "render/shaders/builtins.h"
#include "render/shaders/screen.h"

// A triangle's unit normal in view space, which is zero for anything else. The background's depth
// is 0 or less. `mark` is a fragment's `occludable`.
SHADER_STRUCT(surface_samples) {
    float_lanes x, y, z, depth, mark;
};

SHADER_FUNCTION vec3 outline_color(void) {
    return vec3(0.018F, 0.02F, 0.024F);
}

SHADER_FUNCTION float_lanes is_covered(float_lanes depth) {
    return lanes_saturate(depth * 1e30F);
}

SHADER_FUNCTION float_lanes is_triangle(surface_samples own) {
    return lanes_saturate((own.x * own.x + own.y * own.y + own.z * own.z) * 2);
}

// Converts a difference of depths near `depth` to lengths of `pixels`.
SHADER_FUNCTION float_lanes depth_to_lengths(screen_metrics screen, float_lanes depth,
                                             float pixels) {
    return 1 /
           ((lanes_max(depth, lanes_splat(0)) * screen.depth_scale + screen.depth_offset) * pixels);
}

SHADER_FUNCTION vec3 ray_through(screen_metrics screen, float x, float y) {
    return vec3(x * screen.ray_per_x + screen.ray_left, y * screen.ray_per_y + screen.ray_top, 0);
}

// How far a neighbour lies behind a sample, along a normal. `ray` and `toward` are in view space.
SHADER_FUNCTION float_lanes gap_along(surface_samples normal, vec3 ray, vec3 toward,
                                      float_lanes behind) {
    return behind * (normal.z - normal.x * ray[0] - normal.y * ray[1]) -
           (normal.x * toward[0] + normal.y * toward[1]);
}

// It allows for vertex normals that are some 15 degrees off their faces.
SHADER_FUNCTION float_lanes gap_slack(float_lanes behind) {
    return 0.3F + 0.25F * lanes_min(lanes_abs(behind), lanes_splat(4));
}

// From the squared chord between two normals: 0 at 32 degrees, and 1 at 41.
SHADER_FUNCTION float_lanes sharpness_between(surface_samples own, surface_samples other) {
    float_lanes x = other.x - own.x;
    float_lanes y = other.y - own.y;
    float_lanes z = other.z - own.z;
    return (x * x + y * y + z * z - 0.3F) * 5;
}

// 1 on one side of an edge between two patches, and otherwise 0.
SHADER_FUNCTION float_lanes leaves_patch(surface_samples own, surface_samples other) {
    return lanes_saturate((own.mark - other.mark) * 254 - 0.5F) * lanes_saturate(own.mark * -4 - 2);
}

// From 0 to 1. Two surfaces meet if they are not on one side of both their tangent planes. A step
// is drawn on its nearer side, so that no outline leaves the model, and a crease on its darker one.
SHADER_FUNCTION float_lanes outline_toward(surface_samples own, surface_samples other, vec3 ray,
                                           vec3 toward, float_lanes to_lengths) {
    float_lanes behind = (own.depth - other.depth) * to_lengths;
    float_lanes own_gap = gap_along(own, ray, toward, behind);
    float_lanes other_gap = gap_along(other, ray, toward, behind);
    float_lanes slack = gap_slack(behind);
    float_lanes in_front = lanes_saturate((lanes_min(own_gap, other_gap) - slack) * 3);
    float_lanes hidden = lanes_saturate((-lanes_max(own_gap, other_gap) - slack) * 3);
    float_lanes x = other.x - own.x;
    float_lanes y = other.y - own.y;
    float_lanes z = other.z - own.z;
    float_lanes sharp = lanes_saturate(sharpness_between(own, other));
    // An edge where CAD faces meet gently is fainter, as on a drawing.
    float_lanes crease = sharp * lanes_saturate(0.5F + 3 * y + 2 * z - 2 * x) +
                         (1 - sharp) * leaves_patch(own, other) * 0.6F;
    return lanes_max(lanes_max(in_front, crease * (1 - hidden)) * is_triangle(other),
                     1 - is_covered(other.depth));
}

// How much of a sample's colour gives way to the outline's.
SHADER_FUNCTION float_lanes outline_strength(screen_metrics screen, float x, float y,
                                             surface_samples own, surface_samples left,
                                             surface_samples right, surface_samples above,
                                             surface_samples below) {
    vec3 ray = ray_through(screen, x, y);
    float_lanes to_lengths = depth_to_lengths(screen, own.depth, screen.reach);
    // The steps to the neighbours. At the picture's edge, a pixel is its own neighbour.
    vec3 to_left = vec3(x > screen.reach ? -1.0F : 0.0F, 0, 0);
    vec3 to_right = vec3(x + screen.reach < screen.width ? 1.0F : 0.0F, 0, 0);
    vec3 upward = vec3(0, y > screen.reach ? 1.0F : 0.0F, 0);
    vec3 downward = vec3(0, y + screen.reach < screen.height ? -1.0F : 0.0F, 0);
    float_lanes across = lanes_max(outline_toward(own, left, ray, to_left, to_lengths),
                                   outline_toward(own, right, ray, to_right, to_lengths));
    float_lanes down = lanes_max(outline_toward(own, above, ray, upward, to_lengths),
                                 outline_toward(own, below, ray, downward, to_lengths));
    return lanes_max(across, down) * is_triangle(own) * 0.92F;
}

// Eye-dome lighting (Boucheny, 2009) dims a point by how far its eight neighbours are in front of
// it. This is one neighbour's part, which levels off so that an edge is dark but not black.
SHADER_FUNCTION float_lanes eye_dome_shadow(float_lanes depth, float_lanes other_depth,
                                            float_lanes to_lengths) {
    float_lanes nearer = lanes_max((other_depth - depth) * to_lengths, lanes_splat(0));
    return nearer / (nearer + 4) * 0.125F;
}

SHADER_FUNCTION float_lanes eye_dome_shade(float_lanes shadows) {
    return (1 - 0.75F * shadows) * (1 - 0.75F * shadows);
}

#endif
