// A picture in memory, and as a file.
#ifndef IMAGE_PICTURE_H
#define IMAGE_PICTURE_H

#include "base/color.h"
#include "base/output.h"

enum { MOST_PICTURE_SIDE = 16384, LOSSY_QUALITY = 92 };

typedef struct picture {
    int width, height;
    rgba8 *pixels; // Row by row from the top. Released with free.
} picture;

typedef enum picture_format { PICTURE_PNG, PICTURE_JPEG, PICTURE_WEBP } picture_format;

// From an extension or a format's name, in either case.
bool find_picture_format(const char *name, picture_format *format);
const char *picture_extension(picture_format format);

// False if the format cannot hold a picture of that size.
bool check_picture_size(picture_format format, int width, int height, failure *why);

// Encodes the picture as one of a set of files. JPEG has no alpha, so its picture should be opaque.
bool add_picture(output_set *outputs, const picture *image, picture_format format, const char *path,
                 failure *why);

// The same for a file on its own, which is in place on return.
bool write_picture(const picture *image, picture_format format, const char *path, failure *why);

#endif
