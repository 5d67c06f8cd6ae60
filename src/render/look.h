// How a model looks: the lights, and the size of lines and points. The window's shaders take their
// numbers from here and repeat the formulas, and a test compares the two pictures.
#ifndef RENDER_LOOK_H
#define RENDER_LOOK_H

#include "model/scene.h"
#include "pivotry/camera.h"

enum { LIGHT_COUNT = 3 };

// Directions are in the camera's space, so the rig follows the camera.
typedef struct light {
    float3 direction; // Toward the light.
    float3 halfway;   // Between that and the way to the viewer.
    float strength;
} light;

typedef struct look {
    light lights[LIGHT_COUNT];
    float from_below, from_above; // The light that comes from all round.
    float line_width, point_size; // In pixels.
    // Lines and points are drawn this many pixels' worth of depth nearer than they are, so that
    // they show on a surface that they lie in.
    float lift;
    float far_point_shade; // Plain points have nothing but a fade with depth to show their shape.
    linear_color plain_line;
    linear_color edge_color; // Of the triangles' edges, where those are asked for.
    float edge_width;
} look;

look look_for(const scene *model, const pvy_camera *camera);

// A material at one spot, after its textures.
typedef struct finish {
    linear_color base, emission;
    float roughness, metalness;
} finish;

static inline finish finish_of(const material *stuff, linear_color base) {
    return (finish){base, stuff->emission, stuff->roughness, stuff->metalness};
}

// The colour of a lit surface, from 0 to 1. `normal` is a unit vector in the camera's space.
linear_color light_surface(const look *style, const finish *local, float3 normal);

#endif
