// Clipping primitives to the near plane and to a guard band, beyond which floats lose precision.
#ifndef RENDER_CLIP_H
#define RENDER_CLIP_H

#include "render/frame.h"

enum {
    GUARD_BAND = 20000, // Pixels from the origin, on each axis, within which nothing is clipped.
    MOST_CLIPPED_CORNERS = 8
};

// Returns the number of corners after clipping. A triangle becomes a convex polygon.
int clip_primitive(const clip_point *corners, primitive_kind kind,
                   screen_point clipped[MOST_CLIPPED_CORNERS]);

#endif
