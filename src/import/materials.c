#include "import/materials.h"

#include "import/colors.h"
#include "import/properties.h"
#include "import/textures.h"

typedef struct material_writer {
    texture_writer textures;
    const source_model *source;
    bool has_inverted_alpha; // Some Collada effect has opaque="A_ZERO".
    unsigned number;         // Of the material that is being converted.
    const struct aiMaterial *material;
} material_writer;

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

static bool has_map(const material_writer *writer, enum aiTextureType type) {
    struct aiString path;
    return find_texture_path(writer->source, writer->material, type, &path);
}

static json_t *write_map(material_writer *writer, enum aiTextureType type) {
    return write_texture(&writer->textures, writer->number, type);
}

// What the base colour is made of.
typedef struct base_layer {
    double color[4];
    enum aiTextureType map;
    bool plain; // The file gives no colour.
    bool unlit;
} base_layer;

// Collada's <constant> has only an emission, and Assimp adds a grey diffuse colour to it. Some
// exporters write a diffuse term instead.
static void use_constant_shading(const material_writer *writer, base_layer *base) {
    double emission[4] = {0, 0, 0, 1};
    read_color(emission, writer->material, AI_MATKEY_COLOR_EMISSIVE);
    bool has_diffuse = !(is_gray(base->color) && base->color[0] == (double)0.6F);
    if (!is_black(emission) || !has_diffuse) {
        memcpy(base->color, emission, 3 * sizeof *emission);
    }
    if (has_map(writer, aiTextureType_EMISSIVE)) {
        base->map = aiTextureType_EMISSIVE;
    }
    base->plain = has_map(writer, base->map);
    base->unlit = true;
}

// A material that has both a classic and a physically based description is drawn by the classic one
// if that has a highlight.
static base_layer choose_base_layer(const material_writer *writer) {
    const struct aiMaterial *material = writer->material;
    bool classic = has_highlight(material);
    base_layer base = {.map = aiTextureType_DIFFUSE};
    base.plain = !read_own_color(writer->source, material, base.color);
    if (!classic) {
        read_color(base.color, material, AI_MATKEY_BASE_COLOR);
    }
    if (has_map(writer, aiTextureType_BASE_COLOR) && !(classic && has_map(writer, base.map))) {
        base.map = aiTextureType_BASE_COLOR;
    }
    if (has_format(writer->source, "dae zae") &&
        integer_of(material, AI_MATKEY_SHADING_MODEL) == aiShadingMode_NoShading) {
        use_constant_shading(writer, &base);
    }
    return base;
}

static json_t *convert_surface(material_writer *writer, base_layer base, double opacity) {
    const struct aiMaterial *material = writer->material;
    // Exporters disagree on which way transparency runs, so what would be invisible is opaque.
    base.color[3] = base.color[3] * opacity > 0 ? base.color[3] * opacity : 1;
    return json_pack("{soso*sfsf}", "baseColorFactor", number_array(base.color, 4),
                     "baseColorTexture", write_map(writer, base.map), "metallicFactor",
                     has_highlight(material) ? 0
                                             : number_or(0, material, AI_MATKEY_METALLIC_FACTOR),
                     "roughnessFactor", roughness_of(material));
}

// Assimp drops Collada's `opaque` attribute. But it keeps a transparent colour only in the two RGB
// modes, and works out an opacity as if the texture were white, which gives 0 in the two ZERO
// modes. So does A_ONE from an exporter whose factor runs the other way.
static picture_use collada_opacity_use(const material_writer *writer) {
    double color[4];
    bool inverted = number_or(1, writer->material, AI_MATKEY_OPACITY) == 0;
    if (read_color(color, writer->material, AI_MATKEY_COLOR_TRANSPARENT)) {
        return (picture_use){"luminance", inverted};
    }
    return (picture_use){"alpha", inverted && writer->has_inverted_alpha};
}

// Null if there is none, or if it is the base texture: in every format that means its alpha.
static json_t *write_opacity_map(material_writer *writer, base_layer base) {
    struct aiString path;
    struct aiString base_path;
    if (!find_texture_path(writer->source, writer->material, aiTextureType_OPACITY, &path) ||
        (find_texture_path(writer->source, writer->material, base.map, &base_path) &&
         strcmp(path.data, base_path.data) == 0)) {
        return NULL;
    }
    // LightWave's maps are of transparency.
    int flags = integer_of(writer->material, AI_MATKEY_TEXFLAGS(aiTextureType_OPACITY, 0));
    picture_use use = {"coverage", has_format(writer->source, "lwo lxo lws") !=
                                       ((flags & aiTextureFlags_Invert) != 0)};
    return write_texture_as(&writer->textures, writer->number, aiTextureType_OPACITY,
                            has_format(writer->source, "dae zae") ? collada_opacity_use(writer)
                                                                  : use);
}

static const char *choose_alpha_mode(const material_writer *writer, base_layer base,
                                     double opacity) {
    // An X file has no opacity but its colour's alpha.
    bool by_color = has_format(writer->source, "x") && base.color[3] > 0 && base.color[3] < 1;
    if (opacity < 1 || by_color || has_map(writer, aiTextureType_OPACITY)) {
        return "BLEND";
    }
    int flags = integer_of(writer->material, AI_MATKEY_TEXFLAGS(base.map, 0));
    return flags & aiTextureFlags_UseAlpha ? "MASK" : "OPAQUE";
}

static void add_emission(material_writer *writer, json_t *converted) {
    json_t *map = write_map(writer, aiTextureType_EMISSIVE);
    map = map ? map : write_map(writer, aiTextureType_EMISSION_COLOR);
    double absent = map ? 1 : 0;
    double color[4] = {absent, absent, absent, 1};
    read_color(color, writer->material, AI_MATKEY_COLOR_EMISSIVE);
    json_object_update_new(converted, json_pack("{soso*}", "emissiveFactor", number_array(color, 3),
                                                "emissiveTexture", map));
}

// A bump map is often a normal map under another name; the reader tells by its colour. A map of
// roughness or metalness replaces its factor.
static void add_surface_maps(material_writer *writer, base_layer base, json_t *converted) {
    static const enum aiTextureType normal_types[] = {
        aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT};
    json_t *normals = NULL;
    for (size_t i = 0; !normals && i < COUNT_OF(normal_types); i++) {
        normals = write_map(writer, normal_types[i]);
    }
    json_t *roughness = write_map(writer, aiTextureType_DIFFUSE_ROUGHNESS);
    json_t *metalness = write_map(writer, aiTextureType_METALNESS);
    json_object_update_new(json_object_get(converted, "pbrMetallicRoughness"),
                           json_pack("{so*so*}", "roughnessFactor",
                                     roughness ? json_integer(1) : NULL, "metallicFactor",
                                     metalness ? json_integer(1) : NULL));
    json_object_update_new(converted,
                           json_pack("{so*so*}", "normalTexture", normals, "occlusionTexture",
                                     write_map(writer, aiTextureType_AMBIENT_OCCLUSION)));
    glb_set_extension(writer->textures.file, converted, "PIVOTRY_separate_maps",
                      json_pack("{so*so*so*}", "roughnessTexture", roughness, "metalnessTexture",
                                metalness, "opacityTexture", write_opacity_map(writer, base)));
}

static json_t *convert_material(material_writer *writer) {
    double opacity = fmin(number_or(1, writer->material, AI_MATKEY_OPACITY), 1);
    base_layer base = choose_base_layer(writer);
    json_t *converted =
        json_pack("{soss}", "pbrMetallicRoughness", convert_surface(writer, base, opacity),
                  "alphaMode", choose_alpha_mode(writer, base, opacity));
    add_emission(writer, converted);
    add_surface_maps(writer, base, converted);
    if (base.plain) {
        glb_set_extension(writer->textures.file, converted, "PIVOTRY_plain", json_object());
    }
    if (base.unlit) {
        glb_set_extension(writer->textures.file, converted, "KHR_materials_unlit", json_object());
    }
    return converted;
}

void write_materials(glb *file, const source_model *source) {
    material_writer writer = {.textures = make_texture_writer(file, source),
                              .source = source,
                              .has_inverted_alpha =
                                  has_format(source, "dae") && span_has(source->bytes, "A_ZERO")};
    for (; writer.number < source->scene->mNumMaterials; writer.number++) {
        writer.material = source->scene->mMaterials[writer.number];
        glb_add(file, "materials", convert_material(&writer));
    }
    free_texture_writer(&writer.textures);
}
