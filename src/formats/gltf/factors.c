#include "formats/gltf/factors.h"

static float clamped(const json_t *object, const char *key, double absent, double least,
                     double most) {
    return (float)fmin(fmax(gltf_number(object, key, absent), least), most);
}

static float fraction(const json_t *object, const char *key, double absent) {
    return clamped(object, key, absent, 0, 1);
}

static linear_color read_color(const json_t *object, const char *key, size_t count, double absent,
                               double most) {
    double values[4] = {absent, absent, absent, 1};
    gltf_numbers(object, key, values, count);
    linear_color color;
    for (int i = 0; i < 4; i++) {
        color[i] = (float)fmin(fmax(values[i], 0), most);
    }
    return color;
}

// The older formats give colours as they look on a screen.
static linear_color from_screen_color(linear_color color) {
    pvy_vec3 rgb = {(double)color[0], (double)color[1], (double)color[2]};
    return decode_color(color_from_fractions(rgb, 1)) * (linear_color){1, 1, 1, color[3]};
}

static void read_metallic_roughness(const json_t *material, surface_parameters *factors) {
    const json_t *metal = json_object_get(material, "pbrMetallicRoughness");
    const json_t *specular = gltf_extension(material, "KHR_materials_specular");
    factors->base = read_color(metal, "baseColorFactor", 4, 1, 1);
    factors->roughness = fraction(metal, "roughnessFactor", 1);
    factors->metalness = fraction(metal, "metallicFactor", 1);
    factors->specular = fraction(specular, "specularFactor", 1);
    factors->specular_color = read_color(specular, "specularColorFactor", 3, 1, 1e6);
    float ior = clamped(gltf_extension(material, "KHR_materials_ior"), "ior", 1.5, 0, 1e6);
    factors->ior = ior > 0 ? fmaxf(ior, 1) : 0;
}

// The conversion is the one in the specification of KHR_materials_specular.
static void read_specular_glossiness(const json_t *gloss, surface_parameters *factors) {
    factors->base = read_color(gloss, "diffuseFactor", 4, 1, 1);
    factors->roughness = 1 - fraction(gloss, "glossinessFactor", 1);
    factors->specular_color = read_color(gloss, "specularFactor", 3, 1, 1);
    factors->ior = 0;
}

static void read_layers(const json_t *material, surface_parameters *factors) {
    const json_t *coat = gltf_extension(material, "KHR_materials_clearcoat");
    factors->clearcoat = fraction(coat, "clearcoatFactor", 0);
    factors->clearcoat_roughness = fraction(coat, "clearcoatRoughnessFactor", 0);
    factors->clearcoat_normal_scale =
        clamped(json_object_get(coat, "clearcoatNormalTexture"), "scale", 1, -1e3, 1e3);

    const json_t *sheen = gltf_extension(material, "KHR_materials_sheen");
    factors->sheen_color = read_color(sheen, "sheenColorFactor", 3, 0, 1);
    factors->sheen_roughness = fraction(sheen, "sheenRoughnessFactor", 0);

    const json_t *film = gltf_extension(material, "KHR_materials_iridescence");
    factors->iridescence = fraction(film, "iridescenceFactor", 0);
    factors->film_ior = clamped(film, "iridescenceIor", 1.3, 1, 100);
    factors->thinnest_film = clamped(film, "iridescenceThicknessMinimum", 100, 0, 1e6);
    factors->film_thickness = clamped(film, "iridescenceThicknessMaximum", 400, 0, 1e6);

    const json_t *anisotropy = gltf_extension(material, "KHR_materials_anisotropy");
    double angle = gltf_number(anisotropy, "anisotropyRotation", 0);
    factors->anisotropy = fraction(anisotropy, "anisotropyStrength", 0);
    factors->anisotropy_cos = (float)cos(angle);
    factors->anisotropy_sin = (float)sin(angle);
}

static void read_glass(const json_t *material, surface_parameters *factors) {
    const json_t *volume = gltf_extension(material, "KHR_materials_volume");
    factors->transmission =
        fraction(gltf_extension(material, "KHR_materials_transmission"), "transmissionFactor", 0);
    factors->thickness = clamped(volume, "thicknessFactor", 0, 0, 1e30);
    linear_color left = read_color(volume, "attenuationColor", 3, 1, 1);
    double distance = fmax(gltf_number(volume, "attenuationDistance", HUGE_VAL), 1e-30);
    for (int i = 0; i < 3; i++) {
        factors->absorption[i] = (float)(-log(fmax((double)left[i], 1e-30)) / distance);
    }
}

surface_parameters gltf_factors(const gltf *file, const json_t *material) {
    surface_parameters factors = plain_material().factors;
    const json_t *gloss = gltf_extension(material, "KHR_materials_pbrSpecularGlossiness");
    if (gloss) {
        read_specular_glossiness(gloss, &factors);
    } else {
        read_metallic_roughness(material, &factors);
    }
    factors.emission = read_color(material, "emissiveFactor", 3, 0, 1);
    if (file->converted) {
        factors.base = from_screen_color(factors.base);
        factors.emission = from_screen_color(factors.emission);
    }
    factors.emission *= clamped(gltf_extension(material, "KHR_materials_emissive_strength"),
                                "emissiveStrength", 1, 0, 1e6);
    factors.normal_scale =
        clamped(json_object_get(material, "normalTexture"), "scale", 1, -1e3, 1e3);
    factors.occlusion_strength =
        fraction(json_object_get(material, "occlusionTexture"), "strength", 1);
    read_layers(material, &factors);
    read_glass(material, &factors);
    return factors;
}
