// The materials of a PLY file: one for each texture that a face uses.
#ifndef FORMATS_PLY_MATERIALS_H
#define FORMATS_PLY_MATERIALS_H

#include "formats/ply/header.h"
#include "formats/reader.h"

// All but the first two fields start zeroed.
typedef struct ply_materials {
    reading *source;
    const text_list *textures;
    bool asked; // For any texture.
    bool loaded[MOST_PLY_TEXTURES];
    uint32_t numbers[MOST_PLY_TEXTURES]; // In the asset.
} ply_materials;

// Loads the texture on first use. Gives PLAIN_MATERIAL for a negative number, which stands for no
// texture, and with a warning for a texture that cannot be had.
uint32_t ply_textured_material(ply_materials *materials, double texture_number);

#endif
