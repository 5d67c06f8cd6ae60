// Reading PNG a row at a time, with libspng.
#ifndef IMAGE_PNG_DECODER_H
#define IMAGE_PNG_DECODER_H

#include "image/decoders.h"

// False if the header is damaged.
bool measure_png(span bytes, image_level *size);

// As decode_rows. It gives no cause for a damaged picture.
bool decode_png(span bytes, row_function *take, void *context, failure *why);

#endif
