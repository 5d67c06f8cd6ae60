// A material's textures, each picture written once: embedded, or as the path that the file gives.
#ifndef IMPORT_TEXTURES_H
#define IMPORT_TEXTURES_H

#include "base/name_map.h"
#include "import/glb.h"
#include "import/source.h"

// Which part of a picture is wanted, for an opacity map.
typedef struct picture_use {
    const char *channel; // "alpha", "luminance" or "coverage". Null for the whole picture.
    bool inverted;
} picture_use;

typedef struct material_usage {
    bool used;        // By some mesh.
    unsigned uv_sets; // A bit for each set of coordinates that one of those meshes has.
} material_usage;

typedef struct texture_writer {
    glb *file;
    const source_model *source;
    name_map embedded;      // The scene's textures, by their file names.
    name_map images;        // Those that are written, by their use and the path in the material.
    material_usage *usages; // For each material.
} texture_writer;

texture_writer make_texture_writer(glb *file, const source_model *source);
void free_texture_writer(texture_writer *writer);

// Of the material's first texture of that type. False if it has none.
bool find_texture_path(const source_model *source, const struct aiMaterial *material,
                       enum aiTextureType type, struct aiString *path);

// A glTF texture reference to the first texture of that type in the scene's material of that
// number. Null if it has none, or if no mesh has coordinates for it.
json_t *write_texture_as(texture_writer *writer, unsigned material, enum aiTextureType type,
                         picture_use use);

static inline json_t *write_texture(texture_writer *writer, unsigned material,
                                    enum aiTextureType type) {
    return write_texture_as(writer, material, type, (picture_use){0});
}

#endif
