// Turning a picture file's bytes into pixels, whatever its format.
#ifndef IMAGE_DECODERS_H
#define IMAGE_DECODERS_H

#include "base/span.h"
#include "image/bitmap.h"

// A head_check: it refuses a file that does not begin as a picture that can be read.
bool check_picture_head(span head, uint64_t file_size, failure *why);

// Sets the level's size, and also decodes the pixels if they are allocated for that size.
bool decode_level(span bytes, image_level *level, failure *why);

// Returns false to stop, with a cause.
typedef bool row_function(void *context, const rgba8 *row, int y, image_level size, failure *why);

// Whether decode_rows can do with a row at a time, however large the picture is.
bool decodes_by_rows(span bytes);

// Hands over the rows of a picture of that size, from the top. A decoder may halve a huge picture
// itself, once, and `take` is told the size that results.
bool decode_rows(span bytes, image_level size, row_function *take, void *context, failure *why);

#endif
