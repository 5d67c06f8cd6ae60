// A picture in memory, and as a file.
#ifndef RENDER_PICTURE_H
#define RENDER_PICTURE_H

#include "base/color.h"
#include "base/failure.h"

enum { MOST_PICTURE_SIDE = 16384 };

typedef struct picture {
    int width, height;
    rgba8 *pixels; // Row by row from the top. Released with free.
} picture;

// Writes a PNG file, whole or not at all.
bool write_picture(const picture *image, const char *path, failure *why);

#endif
