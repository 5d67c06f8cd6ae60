// Radiance HDR pictures.
#ifndef IMAGE_RADIANCE_H
#define IMAGE_RADIANCE_H

#include "base/color.h"
#include "base/failure.h"
#include "base/span.h"

enum { MOST_RADIANCE_TEXELS = 16384 * 8192 };

typedef struct radiance_picture {
    int width, height;
    linear_color *texels; // Row by row from the top. Released with free.
} radiance_picture;

bool decode_radiance(span bytes, radiance_picture *picture, failure *why);

#endif
