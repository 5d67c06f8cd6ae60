// From one glTF primitive to a mesh.
#ifndef FORMATS_GLTF_PRIMITIVE_H
#define FORMATS_GLTF_PRIMITIVE_H

#include "formats/gltf/document.h"

// How the file's nodes use a mesh. What they do not vary is baked into it.
typedef struct gltf_mesh_use {
    const json_t *weights; // The mesh's own morph weights.
    bool morphs_vary, skinned;
} gltf_mesh_use;

// What the JSON claims that the primitive draws.
size_t gltf_claimed_primitives(const gltf *file, const json_t *primitive);

// Adds one mesh to the asset, even if it draws nothing.
bool gltf_add_primitive(gltf *file, const json_t *primitive, const gltf_mesh_use *use);

#endif
