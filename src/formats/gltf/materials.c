#include "formats/gltf/materials.h"

#include "formats/gltf/factors.h"
#include "formats/gltf/textures.h"

// The reference to the slot's texture, or null. PIVOTRY_separate_maps is pivotry-import's own.
static const json_t *texture_info(const json_t *material, texture_slot slot) {
    static const struct {
        const char *extension, *key;
    } places[TEXTURE_SLOTS] = {
        [OPACITY_TEXTURE] = {"PIVOTRY_separate_maps", "opacityTexture"},
        [EMISSION_TEXTURE] = {NULL, "emissiveTexture"},
        [NORMAL_TEXTURE] = {NULL, "normalTexture"},
        [OCCLUSION_TEXTURE] = {NULL, "occlusionTexture"},
        [ROUGHNESS_TEXTURE] = {"PIVOTRY_separate_maps", "roughnessTexture"},
        [METALNESS_TEXTURE] = {"PIVOTRY_separate_maps", "metalnessTexture"},
        [SPECULAR_GLOSSINESS_TEXTURE] = {"KHR_materials_pbrSpecularGlossiness",
                                         "specularGlossinessTexture"},
        [TRANSMISSION_TEXTURE] = {"KHR_materials_transmission", "transmissionTexture"},
        [THICKNESS_TEXTURE] = {"KHR_materials_volume", "thicknessTexture"},
        [SPECULAR_TEXTURE] = {"KHR_materials_specular", "specularTexture"},
        [SPECULAR_COLOR_TEXTURE] = {"KHR_materials_specular", "specularColorTexture"},
        [CLEARCOAT_TEXTURE] = {"KHR_materials_clearcoat", "clearcoatTexture"},
        [CLEARCOAT_ROUGHNESS_TEXTURE] = {"KHR_materials_clearcoat", "clearcoatRoughnessTexture"},
        [CLEARCOAT_NORMAL_TEXTURE] = {"KHR_materials_clearcoat", "clearcoatNormalTexture"},
        [SHEEN_COLOR_TEXTURE] = {"KHR_materials_sheen", "sheenColorTexture"},
        [SHEEN_ROUGHNESS_TEXTURE] = {"KHR_materials_sheen", "sheenRoughnessTexture"},
        [IRIDESCENCE_TEXTURE] = {"KHR_materials_iridescence", "iridescenceTexture"},
        [FILM_THICKNESS_TEXTURE] = {"KHR_materials_iridescence", "iridescenceThicknessTexture"},
        [ANISOTROPY_TEXTURE] = {"KHR_materials_anisotropy", "anisotropyTexture"}};
    const json_t *metal = json_object_get(material, "pbrMetallicRoughness");
    const json_t *gloss = gltf_extension(material, "KHR_materials_pbrSpecularGlossiness");
    if (slot == BASE_TEXTURE) {
        return gloss ? json_object_get(gloss, "diffuseTexture")
                     : json_object_get(metal, "baseColorTexture");
    }
    if (slot == METALLIC_ROUGHNESS_TEXTURE) {
        return gloss ? NULL : json_object_get(metal, "metallicRoughnessTexture");
    }
    const json_t *holder =
        places[slot].extension ? gltf_extension(material, places[slot].extension) : material;
    return places[slot].key ? json_object_get(holder, places[slot].key) : NULL;
}

// Sets 0 and 1 keep their places, so that variants agree on them. A later set takes a free place.
static void choose_uv_sets(const json_t *material, size_t sets[2]) {
    bool taken[2] = {false, false};
    sets[0] = 0;
    sets[1] = 1;
    for (int step = 0; step < 2 * TEXTURE_SLOTS; step++) {
        const json_t *info = texture_info(material, step % TEXTURE_SLOTS);
        size_t set = gltf_uv_set(info);
        if (info && set < 2) {
            taken[set] = true;
        } else if (info && step >= TEXTURE_SLOTS && set != sets[0] && !(taken[0] && taken[1])) {
            sets[taken[0]] = set;
            taken[taken[0]] = true;
        }
    }
}

static struct material read_untextured(const gltf *file, const json_t *object) {
    int mode = span_place_among(span_of(gltf_text(object, "alphaMode")), "opaque mask blend");
    struct material material = {.factors = gltf_factors(file, object),
                                .alpha = mode > 0 ? (alpha_mode)mode : ALPHA_OPAQUE,
                                .cutoff = (float)gltf_number(object, "alphaCutoff", 0.5),
                                .tinted = !file->converted,
                                .unlit = gltf_extension(object, "KHR_materials_unlit") != NULL,
                                .cull_backfaces = !file->converted && !json_is_true(json_object_get(
                                                                          object, "doubleSided"))};
    material.factors.emission *= material.unlit ? 0.0F : 1.0F;
    return material;
}

// Only the textures that would show are loaded.
static void add_textures(gltf *file, const json_t *object, struct material *material) {
    struct material claimed = *material;
    for (texture_slot slot = 0; slot < TEXTURE_SLOTS; slot++) {
        claimed.texture_bits |= texture_info(object, slot) ? 1 << slot : 0;
    }
    int shown = material_features(&claimed) & ANY_TEXTURE;
    size_t sets[2];
    choose_uv_sets(object, sets);
    for (texture_slot slot = 0; shown >> slot; slot++) {
        const json_t *info = shown >> slot & 1 ? texture_info(object, slot) : NULL;
        size_t set = gltf_uv_set(info);
        if (info && (set == sets[0] || set == sets[1])) {
            texture map = gltf_texture(file, info, slot);
            map.second_uvs = set != sets[0];
            asset_set_texture(file->source->asset, material, slot, map);
        } else if (info) {
            asset_warn(file->source->asset, "a texture on a third set of coordinates is not drawn");
        }
    }
}

static bool add_material(gltf *file, const json_t *object, uint32_t *number) {
    struct material material = read_untextured(file, object);
    add_textures(file, object, &material);
    // Without its texture, a material that glows in a few places would glow all over.
    if (texture_info(object, EMISSION_TEXTURE) && !has_texture(&material, EMISSION_TEXTURE)) {
        material.factors.emission *= 0;
    }
    if (file->converted && has_texture(&material, BASE_TEXTURE)) {
        material.factors.base = (linear_color){1, 1, 1, material.factors.base[3]};
    } else if (file->converted && gltf_extension(object, "PIVOTRY_plain")) {
        surface_parameters plain = plain_material().factors;
        material.factors.base = plain.base * (linear_color){1, 1, 1, material.factors.base[3]};
        material.factors.roughness = plain.roughness;
        material.plain = true;
    }
    return asset_add_material(file->source->asset, material, number) || out_of_memory(file->why);
}

// Adds what a material needs of the vertices to `surface`.
static void note_needs(struct asset *asset, const json_t *object, uint32_t number,
                       gltf_surface *surface) {
    const struct material *material = &asset->materials.items[number];
    int features = material_features(material);
    bool uses_uvs[2] = {(features & WITH_ANISOTROPY) != 0, false};
    for (texture_slot slot = 0; material->texture_bits >> slot; slot++) {
        if (has_texture(material, slot)) {
            uses_uvs[asset->textures.items[material->textures[slot]].second_uvs] = true;
        }
    }
    size_t sets[2] = {0, 1};
    if (material->texture_bits) {
        choose_uv_sets(object, sets);
    }
    for (int i = 0; i < 2; i++) {
        if (uses_uvs[i] && !surface->uses_uvs[i]) {
            surface->uses_uvs[i] = true;
            surface->uv_sets[i] = sets[i];
        } else if (uses_uvs[i] && surface->uv_sets[i] != sets[i]) {
            asset_warn(asset, "a variant's texture on coordinates %zu is drawn on coordinates %zu",
                       sets[i], surface->uv_sets[i]);
        }
    }
    surface->uses_tangents |= (features & NEEDS_TANGENTS) != 0;
}

static bool use_material(gltf *file, const json_t *reference, gltf_surface *surface,
                         uint32_t *number) {
    const json_t *object = gltf_item(file, "materials", reference);
    uint32_t *known = object ? &file->materials[gltf_size(reference, 0)] : NULL;
    if (!known || (*known == 0 && !add_material(file, object, number))) {
        return false;
    }
    *known = *known == 0 ? *number + 2 : *known;
    *number = *known - 2;
    note_needs(file->source->asset, object, *number, surface);
    return true;
}

static bool add_mapping(gltf *file, const json_t *mapping, gltf_surface *surface) {
    struct asset *asset = file->source->asset;
    const json_t *variants = json_object_get(mapping, "variants");
    variant_mapping added = {.replaced = surface->material};
    if (!use_material(file, json_object_get(mapping, "material"), surface, &added.material)) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(variants); i++) {
        size_t variant = gltf_size(json_array_get(variants, i), GLTF_BAD_SIZE);
        added.variant = (uint32_t)variant;
        if (variant < asset->variants.count && !ARRAY_PUSH(asset->variant_mappings, added)) {
            return out_of_memory(file->why);
        }
    }
    return true;
}

// The primitive gets a copy of its material, since others that share it may vary differently.
static bool add_mappings(gltf *file, const json_t *mappings, gltf_surface *surface) {
    struct asset *asset = file->source->asset;
    struct material own = asset->materials.items[surface->material];
    own.has_variants = true;
    bool added = asset_add_material(asset, own, &surface->material) || out_of_memory(file->why);
    for (size_t i = 0; added && i < json_array_size(mappings); i++) {
        added = add_mapping(file, json_array_get(mappings, i), surface);
    }
    return added;
}

bool gltf_read_surface(gltf *file, const json_t *primitive, gltf_surface *result) {
    *result = (gltf_surface){.material = PLAIN_MATERIAL};
    const json_t *reference = json_object_get(primitive, "material");
    if (reference && !use_material(file, reference, result, &result->material)) {
        return false;
    }
    const json_t *mappings =
        json_object_get(gltf_extension(primitive, "KHR_materials_variants"), "mappings");
    return !file->source->variants || json_array_size(mappings) == 0 ||
           add_mappings(file, mappings, result);
}

bool gltf_add_variants(gltf *file) {
    struct asset *asset = file->source->asset;
    const json_t *variants =
        json_object_get(gltf_extension(file->root, "KHR_materials_variants"), "variants");
    if (json_array_size(variants) > MOST_VARIANTS) {
        asset_warn(asset, "variants past the limit of %d are left out", MOST_VARIANTS);
    }
    for (size_t i = 0; i < json_array_size(variants) && i < MOST_VARIANTS; i++) {
        span name = span_of(gltf_text(json_array_get(variants, i), "name"));
        if (!ARRAY_PUSH(asset->variants, asset_add_name(asset, name))) {
            return out_of_memory(file->why);
        }
    }
    return true;
}
