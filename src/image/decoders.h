// Turning a picture file's bytes into pixels, whatever its format.
#ifndef IMAGE_DECODERS_H
#define IMAGE_DECODERS_H

#include "base/span.h"
#include "image/bitmap.h"

// Sets the level's size, and also decodes the pixels if they are allocated for that size.
bool decode_level(span bytes, image_level *level, failure *why);

#endif
