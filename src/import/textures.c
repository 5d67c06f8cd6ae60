#include "import/textures.h"

#include "base/escapes.h"
#include "image/png.h"
#include "import/memory.h"

#include <assimp/material.h>

enum { GL_REPEAT_WRAP = 10497, GL_CLAMP_WRAP = 33071, GL_MIRROR_WRAP = 33648 };

static span file_name(const char *path) {
    span name = span_of(path);
    for (const char *at = path; *at; at++) {
        name.start = *at == '/' || *at == '\\' ? at + 1 : name.start;
    }
    return name;
}

texture_writer make_texture_writer(glb *file, const struct aiScene *scene) {
    texture_writer writer = {.file = file, .scene = scene};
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
}

// A material names an embedded texture as "*NUMBER", or by the file that it came from.
static const struct aiTexture *find_embedded(const texture_writer *writer, const char *path) {
    size_t number = path[0] == '*' ? strtoul(path + 1, NULL, 10)
                                   : name_map_find(&writer->embedded, file_name(path));
    return number < writer->scene->mNumTextures ? writer->scene->mTextures[number] : NULL;
}

static json_int_t write_texels(glb *file, const struct aiTexture *texture) {
    size_t count = (size_t)texture->mWidth * texture->mHeight;
    picture image = {(int)texture->mWidth, (int)texture->mHeight, allocate(count, sizeof(rgba8))};
    for (size_t i = 0; i < count; i++) {
        struct aiTexel texel = texture->pcData[i];
        image.pixels[i] = (rgba8){texel.r, texel.g, texel.b, texel.a};
    }
    size_t size = 0;
    void *png = encode_png(&image, &size);
    require_memory(png != NULL);
    json_int_t view = glb_add_view(file, png, size);
    free(png);
    free(image.pixels);
    return view;
}

static json_t *convert_image(const texture_writer *writer, const struct aiString *path) {
    const struct aiTexture *texture = find_embedded(writer, path->data);
    if (texture) {
        // With no height, it holds a picture file whose size is the width.
        return json_pack("{sI}", "bufferView",
                         texture->mHeight
                             ? write_texels(writer->file, texture)
                             : glb_add_view(writer->file, texture->pcData, texture->mWidth));
    }
    // Escaped, a path keeps its bytes whatever their encoding.
    char escaped[3 * sizeof path->data];
    span uri = escape_non_ascii(span_of(path->data), escaped);
    return json_pack("{ss%}", "uri", uri.start, span_length(uri));
}

static int integer_of(const struct aiMaterial *material, const char *key, unsigned type,
                      unsigned index) {
    int value = 0;
    aiGetMaterialIntegerArray(material, key, type, index, &value, NULL);
    return value;
}

static int wrap_code(int mode) {
    if (mode == aiTextureMapMode_Clamp) {
        return GL_CLAMP_WRAP;
    }
    return mode == aiTextureMapMode_Mirror ? GL_MIRROR_WRAP : GL_REPEAT_WRAP;
}

// Assimp gives an MD2 model with no skin a made-up one.
bool find_texture_path(const struct aiMaterial *material, enum aiTextureType type,
                       struct aiString *path) {
    return aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), path) == aiReturn_SUCCESS &&
           path->data[0] != '\0' && strcmp(path->data, "$texture_dummy.bmp") != 0;
}

json_t *write_texture(texture_writer *writer, const struct aiMaterial *material,
                      enum aiTextureType type) {
    struct aiString path;
    if (!find_texture_path(material, type, &path)) {
        return NULL;
    }
    glb *file = writer->file;
    uint32_t *image = name_map_enter(&writer->images, span_of(path.data));
    require_memory(image != NULL);
    if (*image == NOT_IN_MAP) {
        *image = (uint32_t)glb_add(file, "images", convert_image(writer, &path));
    }
    json_t *sampler = json_pack(
        "{sisi}", "wrapS", wrap_code(integer_of(material, AI_MATKEY_MAPPINGMODE_U(type, 0))),
        "wrapT", wrap_code(integer_of(material, AI_MATKEY_MAPPINGMODE_V(type, 0))));
    json_t *texture = json_pack("{sIsI}", "source", (json_int_t)*image, "sampler",
                                glb_add(file, "samplers", sampler));
    int uv_set = integer_of(material, AI_MATKEY_UVWSRC(type, 0));
    return json_pack("{sIsi}", "index", glb_add(file, "textures", texture), "texCoord",
                     uv_set > 0 ? uv_set : 0);
}
