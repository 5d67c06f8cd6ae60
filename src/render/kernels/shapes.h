// One primitive's shape on the screen, for rasterizing it at the samples and at the centres.
#ifndef RENDER_KERNELS_SHAPES_H
#define RENDER_KERNELS_SHAPES_H

#include "render/frame.h"
#include "render/kernels/lanes.h"

static inline void order_by_y(const screen_point **upper, const screen_point **lower) {
    const screen_point *a = *upper;
    const screen_point *b = *lower;
    *upper = a->y > b->y ? b : a;
    *lower = a->y > b->y ? a : b;
}

// A triangle's depth as a plane. It is clamped to the corners' range, since a sliver's gradients
// are unreliable.
typedef struct depth_plane {
    screen_point origin;
    float per_x, per_y, lowest, highest;
} depth_plane;

static inline depth_plane plane_through(screen_point a, screen_point b, screen_point c) {
    float inverse_area = 1 / ((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y));
    return (depth_plane){a, ((b.z - a.z) * (c.y - a.y) - (c.z - a.z) * (b.y - a.y)) * inverse_area,
                         ((c.z - a.z) * (b.x - a.x) - (b.z - a.z) * (c.x - a.x)) * inverse_area,
                         least(least(a.z, b.z), c.z), greatest(greatest(a.z, b.z), c.z)};
}

typedef struct sorted_triangle {
    screen_point a, b, c;                       // From the top down.
    float long_slope, upper_slope, lower_slope; // Of x against y: along ac, ab and bc.
    depth_plane plane;
} sorted_triangle;

static inline sorted_triangle sort_triangle(const screen_point *a, const screen_point *b,
                                            const screen_point *c) {
    order_by_y(&a, &b);
    order_by_y(&b, &c);
    order_by_y(&a, &b);
    return (sorted_triangle){*a,
                             *b,
                             *c,
                             (c->x - a->x) / (c->y - a->y),
                             (b->x - a->x) / (b->y - a->y),
                             (c->x - b->x) / (c->y - b->y),
                             plane_through(*a, *b, *c)};
}

// Twice the triangle's signed area: positive for clockwise winding on the screen.
static inline float signed_area(const screen_point *a, const screen_point *b,
                                const screen_point *c) {
    return (b->x - a->x) * (c->y - a->y) - (c->x - a->x) * (b->y - a->y);
}

// The sign of a backface's signed area, or 0 if backfaces are not culled.
static inline float find_culled_winding(const frame *view, const draw *drawn) {
    if (!culls_backfaces(drawn->placed, draw_material(view, drawn)) ||
        view->purpose == UNDERSIDE_FRAME) {
        return 0;
    }
    return mirrors(&drawn->placed->transform) ? -1 : 1;
}

static inline bool is_culled(const screen_point *a, const screen_point *b, const screen_point *c,
                             float culled_winding) {
    return culled_winding != 0 && !(signed_area(a, b, c) * culled_winding <= 0);
}

static inline float biased_depth(const frame *view, float z) {
    return z * view->depth_bias_scale + view->depth_bias_offset;
}

// A rectangle that extends past each end by half its width, so that a polyline has no gaps.
static inline void widen_line(const frame *view, screen_point from, screen_point to,
                              screen_point corners[4]) {
    float length = sqrtf((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
    float half = view->style.line_width / 2;
    float dx = length > 1e-6F ? (to.x - from.x) / length * half : half;
    float dy = length > 1e-6F ? (to.y - from.y) / length * half : 0;
    corners[0] = (screen_point){from.x - dx - dy, from.y - dy + dx, biased_depth(view, from.z)};
    corners[1] = (screen_point){from.x - dx + dy, from.y - dy - dx, biased_depth(view, from.z)};
    corners[2] = (screen_point){to.x + dx + dy, to.y + dy - dx, biased_depth(view, to.z)};
    corners[3] = (screen_point){to.x + dx - dy, to.y + dy + dx, biased_depth(view, to.z)};
}

#endif
