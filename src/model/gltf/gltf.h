#ifndef MODEL_GLTF_GLTF_H
#define MODEL_GLTF_GLTF_H

#include "model/reader.h"

// Reads glTF that Assimp wrote from another format. Such formats give colours as they look on a
// screen, and show both sides of a face.
bool read_converted_gltf(reading *source);

#endif
