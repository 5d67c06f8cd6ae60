// A looping animation, as a WebP file.
#ifndef IMAGE_ANIMATED_WEBP_H
#define IMAGE_ANIMATED_WEBP_H

#include "image/picture.h"

typedef struct animated_webp animated_webp;

// Null if memory ran out, or if WebP cannot hold that size.
animated_webp *animated_webp_create(int width, int height, int frame_count, double seconds);
void animated_webp_free(animated_webp *encoding);

// Only the compressed frames are kept.
bool animated_webp_add(animated_webp *encoding, const picture *image, failure *why);

// Call after the last frame.
bool animated_webp_write(animated_webp *encoding, output_set *outputs, const char *path,
                         failure *why);

#endif
