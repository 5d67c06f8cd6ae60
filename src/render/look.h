// How a model looks: the lights, and the size of lines and points. The window's shaders take their
// numbers from here and repeat the formulas, and a test compares the two pictures.
#ifndef RENDER_LOOK_H
#define RENDER_LOOK_H

#include "pivotry/camera.h"
#include "scene/draw_list.h"

enum { LIGHT_COUNT = 3 };

// Directions are in the camera's space, so the rig follows the camera.
typedef struct light {
    float3 direction; // Toward the light.
    float3 halfway;   // Between that and the way to the viewer.
    float strength;
} light;

typedef struct look {
    light lights[LIGHT_COUNT];
    float ambient_below, ambient_above; // The light that comes from all round.
    float line_width, point_size;       // In pixels.
    // Lines and points are drawn this many pixels' worth of depth nearer than they are, so that
    // they show on a surface that they lie in.
    float depth_bias;
    float far_point_shade; // Plain points have nothing but a fade with depth to show their shape.
    linear_color plain_line;
    linear_color edge_color; // Of the triangles' edges, where those are asked for.
    float edge_width;
} look;

look look_for(const draw_list *list, const pvy_camera *camera);

// A material at one spot, after its textures.
typedef struct surface_parameters {
    linear_color base, emission;
    float roughness, metalness;
} surface_parameters;

static inline surface_parameters parameters_of(const struct material *material, linear_color base) {
    return (surface_parameters){base, material->emission, material->roughness, material->metalness};
}

static inline float cosine_between(float3 a, float3 b) {
    return saturate(a.x * b.x + a.y * b.y + a.z * b.z);
}

typedef struct received_light {
    float diffuse, highlight;
} received_light;

// Lambert's law, and a highlight with the GGX distribution. The viewer is taken to be far away, so
// a flat face has one colour.
static inline received_light receive_light(const look *style, float roughness, float metalness,
                                           float3 normal) {
    // The lights are points, which a mirror would show as nothing at all.
    roughness = roughness > 0.2F ? roughness : 0.2F;
    float spread = roughness * roughness * roughness * roughness;
    float upward = (normal.y + 1) / 2;
    received_light sum = {
        style->ambient_below + (style->ambient_above - style->ambient_below) * upward, 0};
    for (int i = 0; i < LIGHT_COUNT; i++) {
        const light *lamp = &style->lights[i];
        float received = lamp->strength * cosine_between(normal, lamp->direction);
        float aligned = cosine_between(normal, lamp->halfway);
        float falloff = aligned * aligned * (spread - 1) + 1;
        sum.diffuse += received;
        sum.highlight += received * spread / (4 * falloff * falloff);
    }
    // A metal has no diffuse light, but it mirrors a room that is not there. Some stands in for
    // that.
    sum.diffuse *= 1 - metalness * (0.55F - 0.25F * roughness);
    return sum;
}

static inline linear_color apply_light(const surface_parameters *local, received_light amounts) {
    linear_color reflectance = 0.04F + (local->base - 0.04F) * local->metalness;
    linear_color lit =
        local->base * amounts.diffuse + reflectance * amounts.highlight + local->emission;
    return (linear_color){saturate(lit[0]), saturate(lit[1]), saturate(lit[2]), local->base[3]};
}

// The colour of a lit surface, from 0 to 1. `normal` is a unit vector in the camera's space.
linear_color light_surface(const look *style, const surface_parameters *local, float3 normal);

#endif
