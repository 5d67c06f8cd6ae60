#include "formats/gltf/materials.h"

#include "formats/gltf/buffers.h"
#include "formats/textures.h"

#include <stdio.h>
#include <stdlib.h>

enum { GL_NEAREST_FILTER = 9728, GL_CLAMP_WRAP = 33071, GL_MIRROR_WRAP = 33648 };

static uint32_t load_image(gltf *file, const json_t *picture, size_t number, texture_slot use) {
    char label[32];
    snprintf(label, sizeof label, "%zu", number);
    span name = span_of(gltf_text(picture, "uri"));
    name = span_is_empty(name) || span_begins(name, "data:") ? span_of(label) : name;
    const json_t *in_view = json_object_get(picture, "bufferView");
    gltf_blob blob = {0};
    bool loaded = in_view ? gltf_view_bytes(file, in_view, &blob.bytes)
                          : gltf_load_uri(file, json_object_get(picture, "uri"), &blob, file->why);
    if (!loaded) {
        asset_warn(file->source->asset, "texture %.*s: %s", SPAN_QUOTE(name), file->why->message);
    }
    uint32_t added =
        loaded ? asset_add_image(file->source->asset, name, blob.bytes, use) : NO_INDEX;
    free(blob.owned);
    return added;
}

// What goes wrong with a texture is a warning, so it gets a failure of its own meanwhile.
static uint32_t find_image(gltf *file, const json_t *map, texture_slot use) {
    const json_t *reference = json_object_get(gltf_extension(map, "EXT_texture_webp"), "source");
    reference = reference ? reference : json_object_get(map, "source");
    failure *fatal = file->why;
    failure harmless = {0};
    file->why = &harmless;
    const json_t *picture = gltf_item(file, "images", reference);
    uint32_t *known = picture ? &file->images[2 * gltf_size(reference, 0) + holds_data(use)] : NULL;
    if (!known) {
        asset_warn(file->source->asset, "a texture has no PNG, JPEG or WebP picture");
    } else if (*known == 0) {
        *known = load_image(file, picture, gltf_size(reference, 0), use) + 2;
    }
    file->why = fatal;
    return known ? *known - 2 : NO_INDEX;
}

static const json_t *optional_item(const gltf *file, const char *array, const json_t *holder,
                                   const char *key) {
    return json_array_get(json_object_get(file->root, array),
                          gltf_size(json_object_get(holder, key), GLTF_BAD_SIZE));
}

static wrap_mode read_wrap(const json_t *sampler, const char *key) {
    double code = gltf_number(sampler, key, 0);
    if (code == GL_CLAMP_WRAP) {
        return WRAP_CLAMP;
    }
    return code == GL_MIRROR_WRAP ? WRAP_MIRROR : WRAP_REPEAT;
}

static void read_texture(gltf *file, const json_t *info, texture_slot use, texture *result) {
    const json_t *map = optional_item(file, "textures", info, "index");
    const json_t *sampler = optional_item(file, "samplers", map, "sampler");
    const json_t *transform = gltf_extension(info, "KHR_texture_transform");
    double offset[2] = {0, 0};
    double scale[2] = {1, 1};
    double angle = gltf_number(transform, "rotation", 0);
    gltf_numbers(transform, "offset", offset, 2);
    gltf_numbers(transform, "scale", scale, 2);
    *result = (texture){find_image(file, map, use),
                        {read_wrap(sampler, "wrapS"), read_wrap(sampler, "wrapT")},
                        gltf_number(sampler, "magFilter", 0) == GL_NEAREST_FILTER,
                        {{(float)(scale[0] * cos(angle)), (float)(-scale[0] * sin(angle))},
                         {(float)(scale[1] * sin(angle)), (float)(scale[1] * cos(angle))},
                         {(float)offset[0], (float)offset[1]}}};
}

static size_t uv_set_of(const json_t *info) {
    size_t set = gltf_size(json_object_get(info, "texCoord"), 0);
    return gltf_size(json_object_get(gltf_extension(info, "KHR_texture_transform"), "texCoord"),
                     set);
}

static linear_color read_color(const gltf *file, const json_t *object, const char *key,
                               size_t count, double absent) {
    double values[4] = {absent, absent, absent, 1};
    gltf_numbers(object, key, values, count);
    linear_color color = {saturate((float)values[0]), saturate((float)values[1]),
                          saturate((float)values[2]), saturate((float)values[3])};
    if (file->converted) { // The older formats give colours as they look on a screen.
        color = decode_color(color_from_fractions(pvy_xyz(values[0], values[1], values[2]), 1)) *
                (linear_color){1, 1, 1, color[3]};
    }
    return color;
}

static struct material read_factors(const gltf *file, const json_t *object) {
    const json_t *metal = json_object_get(object, "pbrMetallicRoughness");
    const json_t *gloss = gltf_extension(object, "KHR_materials_pbrSpecularGlossiness");
    struct material material = plain_material();
    material.plain = false;
    material.tinted = !file->converted;
    material.base =
        read_color(file, gloss ? gloss : metal, gloss ? "diffuseFactor" : "baseColorFactor", 4, 1);
    material.roughness = saturate((float)(gloss ? 1 - gltf_number(gloss, "glossinessFactor", 1)
                                                : gltf_number(metal, "roughnessFactor", 1)));
    material.metalness = gloss ? 0 : saturate((float)gltf_number(metal, "metallicFactor", 1));
    double strength = gltf_number(gltf_extension(object, "KHR_materials_emissive_strength"),
                                  "emissiveStrength", 1);
    material.emission =
        read_color(file, object, "emissiveFactor", 3, 0) * (float)fmin(fmax(strength, 0), 1e6);
    int mode = span_place_among(span_of(gltf_text(object, "alphaMode")), "opaque mask blend");
    material.alpha = mode > 0 ? (alpha_mode)mode : ALPHA_OPAQUE;
    material.cutoff = (float)gltf_number(object, "alphaCutoff", 0.5);
    material.unlit = gltf_extension(object, "KHR_materials_unlit") != NULL;
    material.cull_backfaces =
        !file->converted && !json_is_true(json_object_get(object, "doubleSided"));
    // Glass is drawn with alpha blending, since the renderers cannot refract.
    float transmission = saturate((float)gltf_number(
        gltf_extension(object, "KHR_materials_transmission"), "transmissionFactor", 0));
    if (transmission > 0 && material.alpha != ALPHA_MASK) {
        material.base[3] =
            (material.alpha == ALPHA_BLEND ? material.base[3] : 1) * (1 - 0.7F * transmission);
        material.alpha = ALPHA_BLEND;
    }
    return material;
}

static bool add_material(gltf *file, const json_t *object, const json_t *const maps[3],
                         size_t uv_set, uint32_t *number) {
    struct material material = read_factors(file, object);
    for (texture_slot slot = BASE_TEXTURE; slot <= METALLIC_ROUGHNESS_TEXTURE; slot++) {
        if (maps[slot] && uv_set_of(maps[slot]) == uv_set) {
            read_texture(file, maps[slot], slot, &material.textures[slot]);
        } else if (maps[slot]) {
            asset_warn(file->source->asset,
                       "a texture on a second set of coordinates is not drawn");
        }
    }
    // Without its texture, a material that glows in a few places would glow all over.
    if (maps[EMISSION_TEXTURE] && material.textures[EMISSION_TEXTURE].image == NO_INDEX) {
        material.emission *= 0;
    }
    if (file->converted && material.textures[BASE_TEXTURE].image != NO_INDEX) {
        material.base = (linear_color){1, 1, 1, material.base[3]};
    }
    return asset_add_material(file->source->asset, material, number) || out_of_memory(file->why);
}

bool gltf_material(gltf *file, const json_t *reference, uint32_t *number, size_t *uv_set) {
    *number = PLAIN_MATERIAL;
    *uv_set = 0;
    const json_t *object = reference ? gltf_item(file, "materials", reference) : NULL;
    if (!object) {
        return !reference;
    }
    const json_t *metal = json_object_get(object, "pbrMetallicRoughness");
    const json_t *gloss = gltf_extension(object, "KHR_materials_pbrSpecularGlossiness");
    const json_t *const maps[3] = {gloss ? json_object_get(gloss, "diffuseTexture")
                                         : json_object_get(metal, "baseColorTexture"),
                                   json_object_get(object, "emissiveTexture"),
                                   gloss ? NULL
                                         : json_object_get(metal, "metallicRoughnessTexture")};
    for (int slot = METALLIC_ROUGHNESS_TEXTURE; slot >= BASE_TEXTURE; slot--) {
        *uv_set = maps[slot] ? uv_set_of(maps[slot]) : *uv_set;
    }
    uint32_t *known = &file->materials[gltf_size(reference, 0)];
    if (*known == 0 && add_material(file, object, maps, *uv_set, number)) {
        *known = *number + 2;
    }
    *number = *known - 2;
    return *known != 0;
}
