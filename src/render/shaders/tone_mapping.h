// From light of any strength to a colour that a screen can show.
#ifndef RENDER_SHADERS_TONE_MAPPING_H
#define RENDER_SHADERS_TONE_MAPPING_H

#include "render/shaders/common.h"

// Khronos PBR Neutral. It takes off a dielectric's own reflection, so that a base colour under
// white light comes out as itself, and compresses and desaturates only the highlights.
SHADER_FUNCTION vec3 tone_map(vec3 light) {
    const float reflection = 0.04F;
    const float knee = 0.8F - reflection;
    const float desaturation = 0.15F;
    float least = min(least_channel(light), 2 * reflection);
    vec3 color = light - (least - squared(least) / (4 * reflection));
    float peak = greatest_channel(color);
    if (peak <= knee) {
        return color;
    }
    float compressed = 1 - squared(1 - knee) / (peak + 1 - 2 * knee);
    return mix(gray(compressed), color * (compressed / peak),
               1 / (desaturation * (peak - compressed) + 1));
}

#endif
