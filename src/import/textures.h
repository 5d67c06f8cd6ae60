// A material's textures, each picture written once: embedded, or as the path that the file gives.
#ifndef IMPORT_TEXTURES_H
#define IMPORT_TEXTURES_H

#include "base/name_map.h"
#include "import/glb.h"

#include <assimp/scene.h>

typedef struct texture_writer {
    glb *file;
    const struct aiScene *scene;
    name_map embedded; // The scene's textures, by their file names.
    name_map images;   // Those that are written, by the path in the material.
} texture_writer;

texture_writer make_texture_writer(glb *file, const struct aiScene *scene);
void free_texture_writer(texture_writer *writer);

// Of the material's first texture of that type. False if it has none.
bool find_texture_path(const struct aiMaterial *material, enum aiTextureType type,
                       struct aiString *path);

// A glTF texture reference to the material's first texture of that type, or null if it has none.
json_t *write_texture(texture_writer *writer, const struct aiMaterial *material,
                      enum aiTextureType type);

#endif
