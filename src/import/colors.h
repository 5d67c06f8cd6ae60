// Telling the colours that a file gives from those that Assimp or an exporter filled in.
#ifndef IMPORT_COLORS_H
#define IMPORT_COLORS_H

#include "import/source.h"

// The material's colour, or white. False if the file gives it none.
bool read_own_color(const source_model *source, const struct aiMaterial *material, double rgba[4]);

// Changes the scene's vertex colours to those that are to replace the materials'. Afterwards an
// alpha is 1, or 0 for a vertex with no colour. False if an alpha that meant something was lost.
bool settle_vertex_colors(const source_model *source);

#endif
