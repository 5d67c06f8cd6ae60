// Writing PNG. For a small model libspng's encoder takes longer than all the drawing, so the few
// chunks are put together here, around libdeflate.
#ifndef IMAGE_PNG_H
#define IMAGE_PNG_H

#include "image/picture.h"

#include <stddef.h>

// Released with free. Null if memory ran out.
void *encode_png(const picture *image, size_t *size);

#endif
