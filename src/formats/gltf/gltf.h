#ifndef FORMATS_GLTF_GLTF_H
#define FORMATS_GLTF_GLTF_H

#include "formats/reader.h"

// Reads glTF that pivotry-import wrote from another format. Such formats give colours as they look
// on a screen, and show both sides of a face.
// It may use these, which are not glTF's:
// - A vertex colour with an alpha of 0 is no colour.
// - A texture reference's `uvMatrix` has the three columns of its transform.
// - A material's PIVOTRY_separate_maps has roughness, metalness and opacity textures.
// - A material with PIVOTRY_plain has no colour of its own, unless its base texture loads.
// - An image with PIVOTRY_opacity is an opacity map, with a `channel` and perhaps `inverted`.
bool read_converted_gltf(reading *source);

// That version is another format in all but name, and the glTF reader does not take it.
bool is_gltf_1(const file_head *head);

#endif
