// The material libraries of an OBJ file.
#ifndef FORMATS_OBJ_MTL_H
#define FORMATS_OBJ_MTL_H

#include "base/name_map.h"
#include "formats/reader.h"

// Zero-initialise it, then set `source`.
typedef struct mtl_set {
    reading *source;
    name_map materials; // The materials that the model uses, by name.
    // For each of those, from the asset's second: its name, and the library that defines it, or
    // NO_INDEX.
    text_list names;
    index_array libraries;
    name_map listed;                                     // The mtllib statements so far, as a set.
    text_list statements;                                // The same statements, in file order.
    name_map color_images, data_images[CHANNEL_CHOICES]; // Those loaded so far, by name.
    uint32_t library_count;                              // Read so far.
    size_t definition_count;                             // In those.
    char first_defined[PATH_MAX];
} mtl_set;

// For "usemtl": the asset's material of this name, which is plain until a library defines it.
bool mtl_use(mtl_set *set, span name, uint32_t *number);

// For "mtllib", with the rest of its line.
bool mtl_list(mtl_set *set, span names);

// Reads the used materials from the libraries. An unreadable library gives a warning. The mesh's
// submeshes change only if the model uses no material.
void mtl_read_all(mtl_set *set, struct mesh *mesh);

void mtl_free(mtl_set *set);

#endif
