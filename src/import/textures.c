#include "import/textures.h"

#include "base/escapes.h"
#include "image/png.h"
#include "import/memory.h"
#include "import/properties.h"
#include "import/uv_transform.h"

enum { GL_REPEAT_WRAP = 10497, GL_CLAMP_WRAP = 33071, GL_MIRROR_WRAP = 33648 };

static span file_name(const char *path) {
    span name = span_of(path);
    for (const char *at = path; *at; at++) {
        name.start = *at == '/' || *at == '\\' ? at + 1 : name.start;
    }
    return name;
}

static material_usage *find_usages(const struct aiScene *scene) {
    material_usage *usages = allocate(scene->mNumMaterials, sizeof *usages);
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        if (mesh->mMaterialIndex >= scene->mNumMaterials) {
            continue;
        }
        usages[mesh->mMaterialIndex].used = true;
        for (unsigned set = 0; set < AI_MAX_NUMBER_OF_TEXTURECOORDS; set++) {
            usages[mesh->mMaterialIndex].uv_sets |= mesh->mTextureCoords[set] ? 1U << set : 0;
        }
    }
    return usages;
}

texture_writer make_texture_writer(glb *file, const source_model *source) {
    const struct aiScene *scene = source->scene;
    texture_writer writer = {.file = file, .source = source, .usages = find_usages(scene)};
    for (unsigned i = scene->mNumTextures; i-- > 0;) {
        uint32_t *number =
            name_map_enter(&writer.embedded, file_name(scene->mTextures[i]->mFilename.data));
        require_memory(number != NULL);
        *number = i;
    }
    return writer;
}

void free_texture_writer(texture_writer *writer) {
    name_map_free(&writer->embedded);
    name_map_free(&writer->images);
    free(writer->usages);
}

// A material names an embedded texture as "*NUMBER", or by the file that it came from.
static const struct aiTexture *find_embedded(const texture_writer *writer, const char *path) {
    size_t number = path[0] == '*' ? strtoul(path + 1, NULL, 10)
                                   : name_map_find(&writer->embedded, file_name(path));
    const struct aiScene *scene = writer->source->scene;
    return number < scene->mNumTextures ? scene->mTextures[number] : NULL;
}

// AMF's texels are not aiTexels: they have a byte for each 8 in a hint such as "rgba8880".
static void unpack_amf_texels(const struct aiTexture *texture, rgba8 *pixels, size_t count) {
    const uint8_t *bytes = (const uint8_t *)texture->pcData;
    for (size_t i = 0; i < count; i++) {
        uint8_t channels[] = {0, 0, 0, 255};
        for (size_t channel = 0; channel < 4; channel++) {
            channels[channel] =
                texture->achFormatHint[4 + channel] == '8' ? *bytes++ : channels[channel];
        }
        pixels[i] = (rgba8){channels[0], channels[1], channels[2], channels[3]};
    }
}

// A masked Half-Life texture has no alpha, but a colour that stands for clear, in bytes.
static void clear_key_color(const struct aiMaterial *material, rgba8 *pixels, size_t count) {
    struct aiColor4D key;
    if (aiGetMaterialColor(material, AI_MATKEY_COLOR_TRANSPARENT, &key) != aiReturn_SUCCESS) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        rgba8 pixel = pixels[i];
        bool is_key = (float)pixel.r == key.r && (float)pixel.g == key.g && (float)pixel.b == key.b;
        pixels[i].a = is_key ? 0 : pixel.a;
    }
}

static void copy_texels(const struct aiTexture *texture, rgba8 *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        struct aiTexel texel = texture->pcData[i];
        pixels[i] = (rgba8){texel.r, texel.g, texel.b, texel.a};
    }
}

static json_int_t write_texels(const texture_writer *writer, const struct aiMaterial *material,
                               const struct aiTexture *texture) {
    size_t count = (size_t)texture->mWidth * texture->mHeight;
    picture image = {(int)texture->mWidth, (int)texture->mHeight, allocate(count, sizeof(rgba8))};
    (has_format(writer->source, "amf") ? unpack_amf_texels : copy_texels)(texture, image.pixels,
                                                                          count);
    if (has_format(writer->source, "mdl")) {
        clear_key_color(material, image.pixels, count);
    }
    size_t size = 0;
    void *png = encode_png(&image, &size);
    require_memory(png != NULL);
    json_int_t view = glb_add_view(writer->file, png, size);
    free(png);
    free(image.pixels);
    return view;
}

static json_t *convert_image(const texture_writer *writer, const struct aiMaterial *material,
                             const struct aiString *path) {
    const struct aiTexture *texture = find_embedded(writer, path->data);
    if (texture) {
        // With no height, it holds a picture file whose size is the width.
        return json_pack("{sI}", "bufferView",
                         texture->mHeight
                             ? write_texels(writer, material, texture)
                             : glb_add_view(writer->file, texture->pcData, texture->mWidth));
    }
    // Escaped, a path keeps its bytes whatever their encoding.
    char escaped[3 * sizeof path->data];
    span uri = escape_non_ascii(span_of(path->data), escaped);
    return json_pack("{ss%}", "uri", uri.start, span_length(uri));
}

static uint32_t write_image(texture_writer *writer, const struct aiMaterial *material,
                            const struct aiString *path, picture_use use) {
    char key[sizeof path->data + 32];
    snprintf(key, sizeof key, "%s %d %s", use.channel ? use.channel : "", use.inverted, path->data);
    uint32_t *number = name_map_enter(&writer->images, span_of(key));
    require_memory(number != NULL);
    if (*number == NOT_IN_MAP) {
        json_t *image = convert_image(writer, material, path);
        if (use.channel) {
            glb_set_extension(
                writer->file, image, "PIVOTRY_opacity",
                json_pack("{sssb}", "channel", use.channel, "inverted", use.inverted));
        }
        *number = (uint32_t)glb_add(writer->file, "images", image);
    }
    return *number;
}

static int wrap_code(const source_model *source, int mode) {
    // For these Assimp stores whether the texture repeats, in place of a mode.
    if (has_format(source, "amf x3d x3db")) {
        return mode ? GL_REPEAT_WRAP : GL_CLAMP_WRAP;
    }
    if (mode == aiTextureMapMode_Clamp) {
        return GL_CLAMP_WRAP;
    }
    return mode == aiTextureMapMode_Mirror ? GL_MIRROR_WRAP : GL_REPEAT_WRAP;
}

static json_int_t write_sampler(const texture_writer *writer, const struct aiMaterial *material,
                                enum aiTextureType type) {
    int across = integer_of(material, AI_MATKEY_MAPPINGMODE_U(type, 0));
    int down = integer_of(material, AI_MATKEY_MAPPINGMODE_V(type, 0));
    return glb_add(writer->file, "samplers",
                   json_pack("{sisi}", "wrapS", wrap_code(writer->source, across), "wrapT",
                             wrap_code(writer->source, down)));
}

bool find_texture_path(const source_model *source, const struct aiMaterial *material,
                       enum aiTextureType type, struct aiString *path) {
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), path) != aiReturn_SUCCESS) {
        return false;
    }
    // Assimp gives an MD2 model that names no skin a made-up one.
    if (strcmp(path->data, "$texture_dummy.bmp") == 0) {
        snprintf(path->data, sizeof path->data, "%s", source->skin);
    }
    // It joins X3D's list of alternative addresses, with their quotes.
    if (has_format(source, "x3d x3db")) {
        path->data[strcspn(path->data, "\"")] = '\0';
    }
    return path->data[0] != '\0';
}

// Where Collada binds no set, Assimp guesses one from a name such as "CHANNEL1". And its sets need
// not begin at 0.
static int choose_uv_set(const struct aiMaterial *material, enum aiTextureType type,
                         unsigned present) {
    int set = integer_of(material, AI_MATKEY_UVWSRC(type, 0));
    bool exists = set >= 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS && present >> set & 1;
    return exists ? set : __builtin_ctz(present);
}

json_t *write_texture_as(texture_writer *writer, unsigned material, enum aiTextureType type,
                         picture_use use) {
    const struct aiMaterial *given = writer->source->scene->mMaterials[material];
    material_usage usage = writer->usages[material];
    struct aiString path;
    if (!usage.used || !find_texture_path(writer->source, given, type, &path)) {
        return NULL;
    }
    if (usage.uv_sets == 0) {
        glb_warn(writer->file, "a texture is not drawn, since its mesh has no coordinates for it");
        return NULL;
    }
    json_int_t image = write_image(writer, given, &path, use);
    json_t *texture =
        json_pack("{sIsI}", "source", image, "sampler", write_sampler(writer, given, type));
    double matrix[6];
    return json_pack("{sIsiso*}", "index", glb_add(writer->file, "textures", texture), "texCoord",
                     choose_uv_set(given, type, usage.uv_sets), "uvMatrix",
                     find_uv_matrix(writer->source, given, type, matrix) ? number_array(matrix, 6)
                                                                         : NULL);
}
