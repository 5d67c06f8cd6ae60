#include "import/materials.h"

#include "base/span.h"
#include "import/textures.h"

// In these two, Assimp's AI_MATKEY_ macros give the key, the type and the index together.
static double number_or(double absent, const struct aiMaterial *material, const char *key,
                        unsigned type, unsigned index) {
    ai_real value = 0;
    bool found =
        aiGetMaterialFloatArray(material, key, type, index, &value, NULL) == aiReturn_SUCCESS;
    return found && isfinite(value) ? (double)value : absent;
}

// Leaves `rgba` as it is if there is no such colour.
static bool read_color(double rgba[4], const struct aiMaterial *material, const char *key,
                       unsigned type, unsigned index) {
    struct aiColor4D color;
    if (aiGetMaterialColor(material, key, type, index, &color) != aiReturn_SUCCESS) {
        return false;
    }
    const ai_real values[] = {color.r, color.g, color.b, color.a};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        rgba[i] = fmin(fmax((double)values[i], 0), 1);
    }
    return true;
}

bool is_default_material(const struct aiMaterial *material) {
    struct aiString name;
    struct aiString path;
    double color[4] = {1, 1, 1, 1};
    read_color(color, material, AI_MATKEY_COLOR_DIFFUSE);
    return aiGetMaterialString(material, AI_MATKEY_NAME, &name) == aiReturn_SUCCESS &&
           span_is(span_of(name.data), "defaultmaterial") && color[0] == color[1] &&
           color[1] == color[2] && !find_texture_path(material, aiTextureType_DIFFUSE, &path);
}

static bool has_highlight(const struct aiMaterial *material) {
    double color[4];
    return read_color(color, material, AI_MATKEY_COLOR_SPECULAR) ||
           aiGetMaterialTextureCount(material, aiTextureType_SPECULAR) > 0 ||
           !isnan(number_or((double)NAN, material, AI_MATKEY_GLOSSINESS_FACTOR));
}

static double roughness_of(const struct aiMaterial *material) {
    enum { SHININESS_OF_A_MIRROR = 1000 };
    if (!has_highlight(material)) {
        return number_or(1, material, AI_MATKEY_ROUGHNESS_FACTOR);
    }
    double shininess = number_or(SHININESS_OF_A_MIRROR, material, AI_MATKEY_SHININESS);
    double roughness =
        number_or(1 - shininess / SHININESS_OF_A_MIRROR, material, AI_MATKEY_ROUGHNESS_FACTOR);
    return 1 - number_or(1 - roughness, material, AI_MATKEY_GLOSSINESS_FACTOR);
}

// A material that has both a classic and a physically based description is drawn by the classic one
// if that has a highlight.
static json_t *convert_surface(texture_writer *textures, const struct aiMaterial *material,
                               double opacity) {
    bool classic = has_highlight(material);
    double color[4] = {1, 1, 1, 1};
    if (classic || !read_color(color, material, AI_MATKEY_BASE_COLOR)) {
        read_color(color, material, AI_MATKEY_COLOR_DIFFUSE);
    }
    // Exporters disagree on which way transparency runs, so what would be invisible is opaque.
    color[3] = color[3] * opacity > 0 ? color[3] * opacity : 1;
    json_t *map = classic ? NULL : write_texture(textures, material, aiTextureType_BASE_COLOR);
    map = map ? map : write_texture(textures, material, aiTextureType_DIFFUSE);
    return json_pack("{soso*sfsf}", "baseColorFactor", number_array(color, 4), "baseColorTexture",
                     map, "metallicFactor",
                     classic ? 0 : number_or(0, material, AI_MATKEY_METALLIC_FACTOR),
                     "roughnessFactor", roughness_of(material));
}

// A bump map is often a normal map under another name; the reader tells by its colour. A map of
// roughness or metalness replaces its factor.
static void add_surface_maps(texture_writer *textures, const struct aiMaterial *material,
                             json_t *converted) {
    static const enum aiTextureType normal_types[] = {
        aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT};
    json_t *normals = NULL;
    for (size_t i = 0; !normals && i < COUNT_OF(normal_types); i++) {
        normals = write_texture(textures, material, normal_types[i]);
    }
    json_t *roughness = write_texture(textures, material, aiTextureType_DIFFUSE_ROUGHNESS);
    json_t *metalness = write_texture(textures, material, aiTextureType_METALNESS);
    json_object_update_new(json_object_get(converted, "pbrMetallicRoughness"),
                           json_pack("{so*so*}", "roughnessFactor",
                                     roughness ? json_integer(1) : NULL, "metallicFactor",
                                     metalness ? json_integer(1) : NULL));
    json_object_update_new(
        converted, json_pack("{so*so*s{s{so*so*}}}", "normalTexture", normals, "occlusionTexture",
                             write_texture(textures, material, aiTextureType_AMBIENT_OCCLUSION),
                             "extensions", "PIVOTRY_separate_maps", "roughnessTexture", roughness,
                             "metalnessTexture", metalness));
}

static json_t *convert_material(texture_writer *textures, const struct aiMaterial *material) {
    double opacity = fmin(number_or(1, material, AI_MATKEY_OPACITY), 1);
    double emission[4] = {0};
    read_color(emission, material, AI_MATKEY_COLOR_EMISSIVE);
    json_t *converted = json_pack("{sososo*ss}", "pbrMetallicRoughness",
                                  convert_surface(textures, material, opacity), "emissiveFactor",
                                  number_array(emission, 3), "emissiveTexture",
                                  write_texture(textures, material, aiTextureType_EMISSIVE),
                                  "alphaMode", opacity < 1 ? "BLEND" : "OPAQUE");
    add_surface_maps(textures, material, converted);
    return converted;
}

void write_materials(glb *file, const struct aiScene *scene) {
    texture_writer textures = make_texture_writer(file, scene);
    for (unsigned i = 0; i < scene->mNumMaterials; i++) {
        glb_add(file, "materials", convert_material(&textures, scene->mMaterials[i]));
    }
    free_texture_writer(&textures);
}
