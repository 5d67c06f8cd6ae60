// From glTF's materials to the asset's.
#ifndef FORMATS_GLTF_MATERIALS_H
#define FORMATS_GLTF_MATERIALS_H

#include "formats/gltf/document.h"

// A null reference gives the plain material. A mesh has one set of texture coordinates, and
// `uv_set` gets the number of the one that the material's first texture uses.
bool gltf_material(gltf *file, const json_t *reference, uint32_t *number, size_t *uv_set);

#endif
