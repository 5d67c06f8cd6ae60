// Assimp's materials and textures as glTF's.
#ifndef IMPORT_MATERIALS_H
#define IMPORT_MATERIALS_H

#include "import/glb.h"

#include <assimp/scene.h>

// Each keeps its number.
void write_materials(glb *file, const struct aiScene *scene);

// Whether Assimp made the material up for a mesh that has none.
bool is_default_material(const struct aiMaterial *material);

#endif
