// Small functions that the other shared headers use.
#ifndef RENDER_SHADERS_COMMON_H
#define RENDER_SHADERS_COMMON_H

#include "render/shaders/builtins.h"

SHADER_FUNCTION bool has(int features, int wanted) {
    return (features & wanted) != 0;
}

SHADER_FUNCTION float squared(float value) {
    return value * value;
}

SHADER_FUNCTION float greatest_channel(vec3 color) {
    return max(max(color[0], color[1]), color[2]);
}

SHADER_FUNCTION float least_channel(vec3 color) {
    return min(min(color[0], color[1]), color[2]);
}

SHADER_FUNCTION float luminance(vec3 color) {
    return dot(color, vec3(0.2126F, 0.7152F, 0.0722F));
}

// Zero stays zero.
SHADER_FUNCTION vec3 unit_vector(vec3 direction) {
    return direction * (1 / sqrtf(max(dot(direction, direction), 1e-36F)));
}

// The octahedral map of directions to the unit square, with +Z in the middle (Cigolle et al.,
// 2014). This is u; with x and y swapped it is v.
SHADER_FUNCTION float octahedral_coordinate(float x, float y, float z) {
    float fold = max(-z, 0.0F);
    return 0.5F + (x + (x < 0 ? -fold : fold)) * (0.5F / (fabsf(x) + fabsf(y) + fabsf(z) + 1e-30F));
}

#endif
