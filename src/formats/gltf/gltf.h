#ifndef FORMATS_GLTF_GLTF_H
#define FORMATS_GLTF_GLTF_H

#include "formats/reader.h"

// Reads glTF that pivotry-import wrote from another format. Such formats give colours as they look
// on a screen, and show both sides of a face.
bool read_converted_gltf(reading *source);

#endif
