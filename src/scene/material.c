#include "scene/material.h"

struct material plain_material(void) {
    struct material plain = {
        .base = decode_color(PLAIN_COLOR), .roughness = 0.42F, .cutoff = 0.5F, .plain = true};
    for (int slot = 0; slot < TEXTURE_SLOTS; slot++) {
        plain.textures[slot] = (texture){.image = NO_INDEX, .transform = {{1, 0}, {0, 1}, {0, 0}}};
    }
    return plain;
}

bool has_textures(const struct material *material) {
    bool any = false;
    for (int slot = 0; slot < TEXTURE_SLOTS; slot++) {
        any |= material->textures[slot].image != NO_INDEX;
    }
    return any;
}

bool is_invisible(const struct material *material) {
    return material->alpha == ALPHA_BLEND
               ? material->base[3] <= 0
               : material->alpha == ALPHA_MASK && material->base[3] < material->cutoff;
}

float solid_alpha(const struct material *material) {
    if (material->alpha == ALPHA_BLEND) {
        return material->base[3] >= NEARLY_OPAQUE ? NEARLY_OPAQUE : 2;
    }
    return material->alpha == ALPHA_MASK ? material->cutoff : 0;
}

float roughness_from_shininess(double exponent) {
    return (float)pow(2 / (fmax(exponent, 0) + 2), 0.25);
}
