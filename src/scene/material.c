#include "scene/material.h"

material plain_material(void) {
    material plain = {
        .base = decode_color(PLAIN_COLOR), .roughness = 0.42F, .cutoff = 0.5F, .plain = true};
    for (int slot = 0; slot < TEXTURE_SLOTS; slot++) {
        plain.textures[slot] = (texture){.image = NO_INDEX, .transform = {{1, 0}, {0, 1}, {0, 0}}};
    }
    return plain;
}

bool has_textures(const material *stuff) {
    bool any = false;
    for (int slot = 0; slot < TEXTURE_SLOTS; slot++) {
        any |= stuff->textures[slot].image != NO_INDEX;
    }
    return any;
}

float solid_alpha(const material *stuff) {
    if (stuff->alpha == ALPHA_BLEND) {
        return stuff->base[3] >= NEARLY_OPAQUE ? NEARLY_OPAQUE : 2;
    }
    return stuff->alpha == ALPHA_MASK ? stuff->cutoff : 0;
}

float roughness_from_shininess(double exponent) {
    return (float)pow(2 / (fmax(exponent, 0) + 2), 0.25);
}
