// A looping animation, as a WebP file.
#ifndef RENDER_ANIMATION_H
#define RENDER_ANIMATION_H

#include "render/picture.h"

typedef struct animation animation;

// Null if memory ran out, or if WebP cannot hold that size.
animation *animation_create(int width, int height, int frame_count, double seconds);
void animation_free(animation *film);

// Only the compressed frames are kept.
bool animation_add(animation *film, const picture *image, failure *why);

// After the last frame. Whole or not at all.
bool animation_write(animation *film, const char *path, failure *why);

#endif
