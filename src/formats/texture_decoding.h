// The last step of loading: decoding an asset's images, each no larger than it is needed.
#ifndef FORMATS_TEXTURE_DECODING_H
#define FORMATS_TEXTURE_DECODING_H

#include "base/progress.h"
#include "scene/asset.h"

// `footprints` are as find_pixel_footprints gives them, or null for all the detail. A bad image
// gets a warning. False if memory ran out or the load was cancelled.
bool asset_decode_images(struct asset *asset, const double *footprints, int threads,
                         const read_progress *progress, failure *why);

// Afterwards every image that a material refers to has pixels.
void asset_drop_unusable_textures(struct asset *asset);

#endif
