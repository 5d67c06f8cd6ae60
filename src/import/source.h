// A model as Assimp reads it, with the few facts about its file that Assimp does not pass on.
#ifndef IMPORT_SOURCE_H
#define IMPORT_SOURCE_H

#include "import/files.h"

#include <assimp/scene.h>

#define XML_FORMATS "dae amf x3d xgl"

typedef struct source_model {
    const struct aiScene *scene; // Null if Assimp refused the file.
    // The same tree of nodes, under the names that the user knows. Only for animated Collada is it
    // another than the scene's, whose nodes then go by their ids.
    const struct aiNode *named_root;
    const char *extension;
    span bytes;              // The file, with XML in UTF-8.
    char skin[NAME_MAX + 1]; // The picture that lies beside an MD2 model under its name, or "".
} source_model;

// What it returns lasts as long as the process.
source_model read_source(file_access *access);

// `extensions` are separated by spaces.
static inline bool has_format(const source_model *source, const char *extensions) {
    return span_among(span_of(source->extension), extensions);
}

// In an X file only the bones say where a skinned mesh is: its own frame may be anywhere.
static inline bool needs_skins_at_rest(const source_model *source) {
    return has_format(source, "x");
}

static inline bool needs_skins(const source_model *source) {
    return source->scene->mNumAnimations > 0 || needs_skins_at_rest(source);
}

// Null unless there is a value of that name and type. `metadata` may be null.
const void *find_metadata(const struct aiMetadata *metadata, const char *key, aiMetadataType type);

#endif
