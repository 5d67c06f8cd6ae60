// Scaling a picture to another size.
#ifndef IMAGE_RESIZE_H
#define IMAGE_RESIZE_H

#include "image/picture.h"

// Scales `source` to the largest size of its own aspect that fits in `width` by `height`, filtering
// in linear light. False if memory ran out.
bool resize_to_fit(const picture *source, int width, int height, picture *result);

// Composites the picture over an opaque colour, in place.
void flatten_picture(picture *image, rgba8 background);

#endif
