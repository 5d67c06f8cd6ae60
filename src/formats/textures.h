// Loading an asset's images. A bad image is never fatal: it gets a warning, and the model is drawn
// without it.
#ifndef FORMATS_TEXTURES_H
#define FORMATS_TEXTURES_H

#include "base/span.h"
#include "formats/side_files.h"
#include "scene/asset.h"

// Copies a picture file's bytes into the asset. Returns the image's number, or NO_INDEX.
uint32_t asset_add_image(struct asset *asset, span name, span encoded, texture_slot use);

// Like asset_add_image, but reads the bytes from a side file.
uint32_t load_side_image(struct asset *asset, side_file_rules rules, span name, texture_slot use);

#endif
