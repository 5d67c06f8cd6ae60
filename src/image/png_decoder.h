// Reading PNG a row at a time, with libspng.
#ifndef IMAGE_PNG_DECODER_H
#define IMAGE_PNG_DECODER_H

#include "image/decoders.h"

// False if the header is damaged.
bool measure_png(span bytes, image_level *size);

// Neither gives a cause for a damaged picture. The first needs room for the measured size, and the
// second is as decode_rows.
bool decode_png(span bytes, rgba8 *pixels, failure *why);
bool decode_png_rows(span bytes, row_function *take, void *context, failure *why);

#endif
