// Cutting primitives at the near plane, and far outside the picture, where floats lose precision.
#ifndef RENDER_CLIP_H
#define RENDER_CLIP_H

#include "render/frame.h"

enum {
    GUARD_BAND = 20000, // Pixels from the origin, on each axis, within which nothing is cut.
    MOST_CLIPPED_CORNERS = 8
};

// Returns the number of corners left. Those of a triangle make a convex polygon.
int clip_primitive(const clip_point *corners, primitive_kind kind,
                   screen_point left[MOST_CLIPPED_CORNERS]);

#endif
