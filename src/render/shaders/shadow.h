// The ground shadow, as seen at a pixel.
#ifndef RENDER_SHADERS_SHADOW_H
#define RENDER_SHADERS_SHADOW_H

#include "render/samplers.h"
#include "render/shaders/common.h"
#include "render/shaders/screen.h"

// The alpha of black over the background. It fades toward the picture's edges, so that they do not
// cut it where no fit has left room.
SHADER_FUNCTION float shadow_alpha(screen_metrics screen, shadow_sampler map, float x, float y) {
    vec3 pixel = vec3(x, y, 1);
    float w = dot(rgb_of(screen.to_shadow[2]), pixel);
    if (!(w > 0)) {
        return 0.0F;
    }
    float alpha = sample_shadow(map, dot(rgb_of(screen.to_shadow[0]), pixel) / w,
                                dot(rgb_of(screen.to_shadow[1]), pixel) / w);
    float border = 0.06F * min(screen.width, screen.height);
    float inside = saturate((min(x, screen.width - x) - 0.5F) / border) *
                   saturate((min(y, screen.height - y) - 0.5F) / border);
    return alpha * inside * inside * (3 - 2 * inside);
}

// What it leaves of an opaque background's light. Programs lay a picture with alpha over a page in
// sRGB, and this looks the same.
SHADER_FUNCTION float shadow_transmittance(float alpha) {
    return powf(1 - alpha, 2.2F);
}

#endif
