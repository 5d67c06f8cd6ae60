// The material libraries of an OBJ file.
#ifndef FORMATS_OBJ_MTL_H
#define FORMATS_OBJ_MTL_H

#include "base/name_map.h"
#include "formats/reader.h"

// It starts zeroed, but for `source`.
typedef struct mtl_set {
    reading *source;
    name_map materials;   // Those that the model uses, by name.
    name_map listed;      // The mtllib statements met so far, as a set
    text_list statements; // and in order.
    name_map images[2];   // Colour and data.
} mtl_set;

// For "usemtl": the asset's material of this name, which is plain until a library defines it.
bool mtl_use(mtl_set *set, span name, uint32_t *number);

// For "mtllib", with the rest of its line.
bool mtl_list(mtl_set *set, span names);

// Reads the libraries, for only the materials that are used. Trouble with one is a warning.
void mtl_read_all(mtl_set *set);

void mtl_free(mtl_set *set);

#endif
