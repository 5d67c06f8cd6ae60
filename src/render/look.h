// How a model looks: the lights, and the size of lines and points. The window's shaders take their
// numbers from here and repeat the formulas, and a test compares the two pictures.
#ifndef RENDER_LOOK_H
#define RENDER_LOOK_H

#include "pivotry/camera.h"
#include "scene/draw_list.h"

enum { LIGHT_COUNT = 3 };

// Directions are in the camera's space, so the rig follows the camera.
typedef struct light {
    float3 direction;   // Toward the light.
    float3 half_vector; // Halfway between `direction` and the view direction.
    float strength;
} light;

typedef struct look {
    light lights[LIGHT_COUNT];
    float ambient_below, ambient_above; // Hemispherical ambient light.
    float line_width, point_size;       // In pixels.
    // Lines and points are moved toward the camera by this many pixels' worth of depth, so that
    // they do not z-fight with a surface that they lie in.
    float depth_bias;
    float far_point_shade;    // Depth cueing, for points with no colour or normal.
    double cue_near, cue_far; // The depths between which those points darken.
    linear_color plain_line;
    linear_color edge_color; // Of the triangles' edges, where those are asked for.
    float edge_width;
} look;

// In pixels.
float point_size_for(const draw_list *list, const pvy_camera *camera);

// Depth cueing spans `cue_box`, or the list's box if that is all zero.
look look_for(const draw_list *list, const pvy_camera *camera, pvy_box cue_box);

// A material's parameters at one point, after texturing.
typedef struct surface_parameters {
    linear_color base, emission;
    float roughness, metalness;
} surface_parameters;

static inline surface_parameters parameters_of(const struct material *material, linear_color base) {
    return (surface_parameters){base, material->emission, material->roughness, material->metalness};
}

static inline float clamped_dot(float3 a, float3 b) {
    return saturate(a.x * b.x + a.y * b.y + a.z * b.z);
}

typedef struct light_terms {
    float diffuse, specular;
} light_terms;

// Lambertian diffuse, and a specular term with the GGX distribution. The viewer is treated as
// infinitely far away, so a flat face has one colour.
static inline light_terms evaluate_lights(const look *style, float roughness, float metalness,
                                          float3 normal) {
    // The lights have no area, so a perfect mirror would show no highlight.
    roughness = roughness > 0.2F ? roughness : 0.2F;
    float alpha_squared = roughness * roughness * roughness * roughness;
    float upward = (normal.y + 1) / 2;
    light_terms sum = {
        style->ambient_below + (style->ambient_above - style->ambient_below) * upward, 0};
    for (int i = 0; i < LIGHT_COUNT; i++) {
        const light *lamp = &style->lights[i];
        float irradiance = lamp->strength * clamped_dot(normal, lamp->direction);
        float n_dot_h = clamped_dot(normal, lamp->half_vector);
        float denominator = n_dot_h * n_dot_h * (alpha_squared - 1) + 1;
        sum.diffuse += irradiance;
        sum.specular += irradiance * alpha_squared / (4 * denominator * denominator);
    }
    // A metal has no diffuse term, but there is no environment for it to reflect. Some diffuse
    // light is kept to approximate that reflection.
    sum.diffuse *= 1 - metalness * (0.55F - 0.25F * roughness);
    return sum;
}

static inline linear_color apply_light(const surface_parameters *local, light_terms terms) {
    linear_color f0 = 0.04F + (local->base - 0.04F) * local->metalness;
    linear_color lit = local->base * terms.diffuse + f0 * terms.specular + local->emission;
    return (linear_color){saturate(lit[0]), saturate(lit[1]), saturate(lit[2]), local->base[3]};
}

// The colour of a lit surface, from 0 to 1. `normal` is a unit vector in the camera's space.
linear_color light_surface(const look *style, const surface_parameters *local, float3 normal);

#endif
