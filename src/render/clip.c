// Sutherland and Hodgman (1974), before the divide.
#include "render/clip.h"

#include <string.h>

enum { PLANE_COUNT = 5 };

// Positive on the side that is kept. The first plane is the near one.
static double height_over(int plane, clip_point point) {
    const double heights[PLANE_COUNT] = {
        point.w - point.z, GUARD_BAND * point.w - point.x, GUARD_BAND * point.w + point.x,
        GUARD_BAND * point.w - point.y, GUARD_BAND * point.w + point.y};
    return heights[plane];
}

// Always from the inside out, so that two triangles cut the edge they share at the same spot.
static clip_point crossing(int plane, clip_point inside, clip_point outside) {
    double height = height_over(plane, inside);
    double t = height / (height - height_over(plane, outside));
    return (clip_point){
        inside.x + t * (outside.x - inside.x), inside.y + t * (outside.y - inside.y),
        inside.z + t * (outside.z - inside.z), inside.w + t * (outside.w - inside.w)};
}

static int cut(int plane, clip_point *outline, int count, bool closed) {
    clip_point kept[2 * MOST_CLIPPED_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        clip_point here = outline[i];
        clip_point next = outline[(i + 1) % count];
        bool here_inside = height_over(plane, here) >= 0;
        if (here_inside) {
            kept[kept_count++] = here;
        }
        if ((closed || i + 1 < count) && here_inside != (height_over(plane, next) >= 0)) {
            kept[kept_count++] =
                here_inside ? crossing(plane, here, next) : crossing(plane, next, here);
        }
    }
    // Only rounding, on a sliver that lies along the plane, can make more than one corner more.
    kept_count = kept_count < MOST_CLIPPED_CORNERS ? kept_count : MOST_CLIPPED_CORNERS;
    memcpy(outline, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

int clip_primitive(const clip_point *corners, primitive_kind kind,
                   screen_point left[MOST_CLIPPED_CORNERS]) {
    clip_point outline[MOST_CLIPPED_CORNERS];
    memcpy(outline, corners, kind * sizeof *corners);
    int count = (int)kind;
    for (int plane = 0; plane < PLANE_COUNT && count > 0; plane++) {
        count = cut(plane, outline, count, kind == TRIANGLES);
    }
    for (int i = 0; i < count; i++) {
        left[i] = to_screen_point(outline[i]);
        if (!(fabsf(left[i].x) + fabsf(left[i].y) < 4 * GUARD_BAND)) {
            return 0; // Overflow, from a camera absurdly far off.
        }
    }
    return count;
}
