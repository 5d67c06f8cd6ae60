// The functions that GLSL has and C lacks, for the other headers of this folder. Those are compiled
// by both renderers: see base/shader_types.h.
#ifndef RENDER_SHADERS_BUILTINS_H
#define RENDER_SHADERS_BUILTINS_H

#include "base/shader_types.h"

#define to_float(number) ((float)(number))
#define to_int(number) ((int)(number))

SHADER_FUNCTION vec3 rgb_of(vec4 color) {
    return color;
}

SHADER_FUNCTION vec4 with_alpha(vec3 color, float alpha) {
    color[3] = alpha;
    return color;
}

SHADER_FUNCTION vec3 gray(float value) {
    return vec4(value, value, value, value);
}

SHADER_FUNCTION float dot(vec3 a, vec3 b) {
    vec3 products = a * b;
    return products[0] + products[1] + products[2];
}

SHADER_FUNCTION vec3 cross(vec3 a, vec3 b) {
    vec3 turned = a * __builtin_shufflevector(b, b, 1, 2, 0, 3) -
                  __builtin_shufflevector(a, a, 1, 2, 0, 3) * b;
    return __builtin_shufflevector(turned, turned, 1, 2, 0, 3);
}

// A NaN gives `b`.
SHADER_FUNCTION float min_of_floats(float a, float b) {
    return a < b ? a : b;
}

SHADER_FUNCTION float max_of_floats(float a, float b) {
    return a > b ? a : b;
}

typedef int32_t vector_mask __attribute__((vector_size(16)));

SHADER_FUNCTION vec4 select_lanes(vector_mask mask, vec4 if_set, vec4 if_clear) {
    return (vec4)(((vector_mask)if_set & mask) | ((vector_mask)if_clear & ~mask));
}

SHADER_FUNCTION vec4 min_of_vectors(vec4 a, vec4 b) {
    return select_lanes(a < b, a, b);
}

SHADER_FUNCTION vec4 max_of_vectors(vec4 a, vec4 b) {
    return select_lanes(a > b, a, b);
}

SHADER_FUNCTION float mix_floats(float a, float b, float t) {
    return a + (b - a) * t;
}

SHADER_FUNCTION vec4 mix_vectors(vec4 a, vec4 b, float t) {
    return a + (b - a) * t;
}

#define min(a, b) _Generic(a, float : min_of_floats, vec4 : min_of_vectors)(a, b)
#define max(a, b) _Generic(a, float : max_of_floats, vec4 : max_of_vectors)(a, b)
#define mix(a, b, t) _Generic(a, float : mix_floats, vec4 : mix_vectors)(a, b, t)

#endif
