// The material libraries of an OBJ file.
#ifndef FORMATS_OBJ_MTL_H
#define FORMATS_OBJ_MTL_H

#include "base/name_map.h"
#include "formats/reader.h"

// Zero-initialise it, then set `source`.
typedef struct mtl_set {
    reading *source;
    name_map materials;   // The materials that the model uses, by name.
    name_map listed;      // The mtllib statements so far, as a set.
    text_list statements; // The same statements, in file order.
    name_map images[2];   // Loaded images by name: [0] for colour, [1] for data.
} mtl_set;

// For "usemtl": the asset's material of this name, which is plain until a library defines it.
bool mtl_use(mtl_set *set, span name, uint32_t *number);

// For "mtllib", with the rest of its line.
bool mtl_list(mtl_set *set, span names);

// Reads the used materials from the libraries. An unreadable library gives a warning.
void mtl_read_all(mtl_set *set);

void mtl_free(mtl_set *set);

#endif
