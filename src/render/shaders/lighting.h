// What lights a picture.
#ifndef RENDER_SHADERS_LIGHTING_H
#define RENDER_SHADERS_LIGHTING_H

#include "base/shader_types.h"

// An environment has a level for each eighth of roughness. The last is also its irradiance, since
// the roughest lobe is a cosine.
SHADER_CONSTANT(ENVIRONMENT_LEVELS, 9);

// View space is scaled here so that the camera's target is at distance 1, which keeps any model
// within the range of floats. C lays this out as a std140 block does.
SHADER_STRUCT(lighting) {
    vec3 to_environment[3]; // The rows of a rotation from view space.
    // From a point in view space to the backdrop's homogeneous u, v and w, with v running down.
    vec4 to_backdrop[3];
    float backdrop_width, backdrop_height;
    float view_scale; // The length in view space of a unit in the world.
    float exposure;
    float least_albedo; // Of a surface with no base texture.
    float perspective;  // 1, or 0 for an orthographic camera.
    float tone_mapped;  // 1, or 0 while the backdrop is drawn.
#ifndef GLSL
    const struct environment *environment;
    const struct backdrop *backdrop;
#endif
};

#endif
