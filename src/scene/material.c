#include "scene/material.h"

struct material plain_material(void) {
    return (struct material){.factors = {.base = decode_color(PLAIN_COLOR),
                                         .specular_color = vec3(1, 1, 1),
                                         .roughness = 0.42F,
                                         .ior = 1.5F,
                                         .specular = 1,
                                         .normal_scale = 1,
                                         .occlusion_strength = 1,
                                         .visibility = 1,
                                         .clearcoat_normal_scale = 1,
                                         .anisotropy_cos = 1},
                             .cutoff = 0.5F,
                             .plain = true};
}

bool holds_data(texture_slot slot) {
    return slot != BASE_TEXTURE && slot != EMISSION_TEXTURE && slot != SPECULAR_COLOR_TEXTURE &&
           slot != SPECULAR_GLOSSINESS_TEXTURE && slot != SHEEN_COLOR_TEXTURE;
}

// A layer whose factor is 0 costs nothing, and nor do its textures.
static int layer_features(const struct material *material) {
    const surface_parameters *factors = &material->factors;
    const struct {
        float strength;
        int feature, textures;
    } layers[] = {
        {factors->clearcoat, WITH_CLEARCOAT,
         1 << CLEARCOAT_TEXTURE | 1 << CLEARCOAT_ROUGHNESS_TEXTURE | 1 << CLEARCOAT_NORMAL_TEXTURE},
        {factors->sheen_color[0] + factors->sheen_color[1] + factors->sheen_color[2], WITH_SHEEN,
         1 << SHEEN_COLOR_TEXTURE | 1 << SHEEN_ROUGHNESS_TEXTURE},
        {factors->metalness < 1 || has_texture(material, METALLIC_ROUGHNESS_TEXTURE)
             ? factors->transmission
             : 0,
         WITH_TRANSMISSION, 1 << TRANSMISSION_TEXTURE | 1 << THICKNESS_TEXTURE},
        {factors->iridescence, WITH_IRIDESCENCE,
         1 << IRIDESCENCE_TEXTURE | 1 << FILM_THICKNESS_TEXTURE},
        {factors->anisotropy, WITH_ANISOTROPY, 1 << ANISOTROPY_TEXTURE}};
    int features = material->texture_bits;
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        features =
            layers[i].strength > 0 ? features | layers[i].feature : features & ~layers[i].textures;
    }
    return features;
}

int material_features(const struct material *material) {
    const int color_textures = 1 << BASE_TEXTURE | 1 << OPACITY_TEXTURE;
    const int blends[] = {[BLEND_DECAL] = WITH_DECAL, [BLEND_UNDERLAY] = WITH_UNDERLAY};
    int blend = has_texture(material, BASE_TEXTURE) ? blends[material->base_blend] : 0;
    if (material->unlit) {
        return (material->texture_bits & color_textures) | blend;
    }
    int features = layer_features(material);
    const surface_parameters *factors = &material->factors;
    bool glossy = features & ~(color_textures | 1 << EMISSION_TEXTURE | 1 << OCCLUSION_TEXTURE) ||
                  factors->metalness > 0 || factors->roughness < 0.4F || factors->ior != 1.5F;
    return features | blend | WITH_LIGHT | (glossy ? WITH_GLOSS : 0);
}

bool is_invisible(const struct material *material) {
    float alpha = material->factors.base[3];
    return material->alpha == ALPHA_BLEND
               ? alpha <= 0
               : material->alpha == ALPHA_MASK && alpha < material->cutoff;
}

float solid_alpha(const struct material *material) {
    if (material->alpha == ALPHA_BLEND) {
        return material->factors.base[3] >= NEARLY_OPAQUE ? NEARLY_OPAQUE : 2;
    }
    return material->alpha == ALPHA_MASK ? material->cutoff : 0;
}

float roughness_from_shininess(double exponent) {
    return (float)pow(2 / (fmax(exponent, 0) + 2), 0.25);
}
