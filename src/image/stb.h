// Feeding bytes to stb_image, which decodes TGA, BMP and Radiance HDR.
#ifndef IMAGE_STB_H
#define IMAGE_STB_H

#include "base/span.h"

#define STBI_NO_STDIO
#include <stb/stb_image.h>

// The context for `stb_callbacks`.
typedef struct stb_source {
    span rest;
    bool overrun; // The decoder wanted bytes past the end, which it does not report itself.
} stb_source;

extern const stbi_io_callbacks stb_callbacks;

#endif
