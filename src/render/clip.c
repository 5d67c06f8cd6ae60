// Polygon clipping by Sutherland and Hodgman (1974), before the perspective divide.
#include "render/clip.h"

#include <string.h>

enum { PLANE_COUNT = 5 };

// Positive on the side that is kept. The first plane is the near one.
static double plane_distance(int plane, clip_point point) {
    const double distances[PLANE_COUNT] = {
        point.w - point.z, GUARD_BAND * point.w - point.x, GUARD_BAND * point.w + point.x,
        GUARD_BAND * point.w - point.y, GUARD_BAND * point.w + point.y};
    return distances[plane];
}

// Always interpolates from the inside point, so that two triangles clip a shared edge identically.
static clip_point intersection(int plane, clip_point inside, clip_point outside) {
    double distance = plane_distance(plane, inside);
    double t = distance / (distance - plane_distance(plane, outside));
    return (clip_point){
        inside.x + t * (outside.x - inside.x), inside.y + t * (outside.y - inside.y),
        inside.z + t * (outside.z - inside.z), inside.w + t * (outside.w - inside.w)};
}

static int clip_to_plane(int plane, clip_point *outline, int count, bool closed) {
    clip_point kept[2 * MOST_CLIPPED_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        clip_point here = outline[i];
        clip_point next = outline[(i + 1) % count];
        bool here_inside = plane_distance(plane, here) >= 0;
        if (here_inside) {
            kept[kept_count++] = here;
        }
        if ((closed || i + 1 < count) && here_inside != (plane_distance(plane, next) >= 0)) {
            kept[kept_count++] =
                here_inside ? intersection(plane, here, next) : intersection(plane, next, here);
        }
    }
    // A plane adds at most one corner, except through rounding on a sliver that lies along it.
    kept_count = kept_count < MOST_CLIPPED_CORNERS ? kept_count : MOST_CLIPPED_CORNERS;
    memcpy(outline, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

int clip_primitive(const clip_point *corners, primitive_kind kind,
                   screen_point clipped[MOST_CLIPPED_CORNERS]) {
    clip_point outline[MOST_CLIPPED_CORNERS];
    memcpy(outline, corners, kind * sizeof *corners);
    int count = (int)kind;
    for (int plane = 0; plane < PLANE_COUNT && count > 0; plane++) {
        count = clip_to_plane(plane, outline, count, kind == TRIANGLES);
    }
    for (int i = 0; i < count; i++) {
        clipped[i] = to_screen_point(outline[i]);
        if (!(fabsf(clipped[i].x) + fabsf(clipped[i].y) < 4 * GUARD_BAND)) {
            return 0; // Overflow, from an extremely distant camera.
        }
    }
    return count;
}
