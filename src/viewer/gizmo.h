// Where the axis gizmo and its six ends are, for drawing them and for clicking them.
#ifndef VIEWER_GIZMO_H
#define VIEWER_GIZMO_H

#include "viewer/state.h"

enum { GIZMO_END_COUNT = 6, GIZMO_WIDTH = 104 /* with its margins, in logical pixels */ };

typedef struct gizmo_end {
    int axis; // 0, 1 or 2.
    bool positive;
    pvy_vec3 direction;
    pvy_vec2 pixel;
    double nearness; // From -1 to 1.
} gizmo_end;

typedef struct gizmo {
    pvy_vec2 center;
    double end_radius;
    gizmo_end ends[GIZMO_END_COUNT]; // The farthest first.
} gizmo;

gizmo place_gizmo(const viewer *state);

// The nearest end under a pixel, or null.
const gizmo_end *gizmo_end_at(const gizmo *placed, pvy_vec2 pixel);

#endif
