// Assimp's materials and textures as glTF's.
#ifndef IMPORT_MATERIALS_H
#define IMPORT_MATERIALS_H

#include "import/glb.h"
#include "import/source.h"

// Each keeps its number.
void write_materials(glb *file, const source_model *source);

#endif
