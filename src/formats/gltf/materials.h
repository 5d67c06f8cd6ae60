// glTF's materials, with their extensions and variants.
#ifndef FORMATS_GLTF_MATERIALS_H
#define FORMATS_GLTF_MATERIALS_H

#include "formats/gltf/document.h"

// A primitive's material, and what that and its variants need of the primitive's vertices.
typedef struct gltf_surface {
    uint32_t material; // The asset's number.
    size_t uv_sets[2]; // The TEXCOORD_n for the mesh's first and second set.
    bool uses_uvs[2], uses_tangents;
} gltf_surface;

// Each material is added to the asset on its first use.
bool gltf_read_surface(gltf *file, const json_t *primitive, gltf_surface *result);

// Gives the asset its variants' names.
bool gltf_add_variants(gltf *file);

#endif
