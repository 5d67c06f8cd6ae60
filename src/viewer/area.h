// A rectangle in the window, in pixels.
#ifndef VIEWER_AREA_H
#define VIEWER_AREA_H

#include "pivotry/vector.h"

#include <stdbool.h>

typedef struct area {
    double x, y, width, height;
} area;

static inline bool area_holds(area place, pvy_vec2 pixel) {
    return pixel.x >= place.x && pixel.x < place.x + place.width && pixel.y >= place.y &&
           pixel.y < place.y + place.height;
}

#endif
