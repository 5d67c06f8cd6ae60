// How a texture is shifted, scaled and turned. Assimp passes on each format's own numbers, whose
// pivot and order differ.
#ifndef IMPORT_UV_TRANSFORM_H
#define IMPORT_UV_TRANSFORM_H

#include "import/source.h"

// The u axis, the v axis and the translation, for glTF's coordinates. False if there is no
// transform.
bool find_uv_matrix(const source_model *source, const struct aiMaterial *material,
                    enum aiTextureType type, double columns[6]);

#endif
