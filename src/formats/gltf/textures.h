// glTF's textures, samplers and images. `info` is a material's reference to a texture.
#ifndef FORMATS_GLTF_TEXTURES_H
#define FORMATS_GLTF_TEXTURES_H

#include "formats/gltf/document.h"

// Loads the image on its first use. If that fails there is a warning, and the image is NO_INDEX.
texture gltf_texture(gltf *file, const json_t *info, texture_slot use);

// The n of the TEXCOORD_n that it lies on.
size_t gltf_uv_set(const json_t *info);

#endif
