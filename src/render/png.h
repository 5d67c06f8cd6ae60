// Writing PNG. For a small model libspng's encoder took longer than all the drawing, so the few
// chunks are put together here, around libdeflate.
#ifndef RENDER_PNG_H
#define RENDER_PNG_H

#include "render/picture.h"

#include <stddef.h>

// Released with free. Null if memory ran out.
void *encode_png(const picture *image, size_t *size);

#endif
