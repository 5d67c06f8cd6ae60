// The numbers of a glTF material and of its extensions.
#ifndef FORMATS_GLTF_FACTORS_H
#define FORMATS_GLTF_FACTORS_H

#include "formats/gltf/document.h"

// A value outside the specification's range is clamped to it.
surface_parameters gltf_factors(const gltf *file, const json_t *material);

#endif
