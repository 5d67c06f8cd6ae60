// Eight primitives of a batch, one in each lane.
#ifndef RENDER_KERNELS_CORNERS_H
#define RENDER_KERNELS_CORNERS_H

#include "render/batch.h"
#include "render/kernels/lanes.h"

typedef struct corner_lanes {
    float_lanes x, y, z;
} corner_lanes;

static inline corner_lanes load_corners(const batch *work, size_t corner, size_t first) {
    return (corner_lanes){*(const float_lanes *)&work->x[corner][first],
                          *(const float_lanes *)&work->y[corner][first],
                          *(const float_lanes *)&work->z[corner][first]};
}

// For corners as the mesh stores them.
static inline corner_lanes from_pivot(const batch *work, corner_lanes point) {
    return (corner_lanes){point.x - work->pivot.x, point.y - work->pivot.y,
                          point.z - work->pivot.z};
}

// Twice the triangles' areas: positive for clockwise winding on the screen.
static inline float_lanes signed_areas(corner_lanes a, corner_lanes b, corner_lanes c) {
    return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

// The sign of a backface's signed area, or 0 if backfaces are not culled.
static inline float find_culled_winding(const frame *view, const draw *drawn) {
    if (!culls_backfaces(drawn->placed, draw_material(view, drawn)) ||
        view->purpose == UNDERSIDE_FRAME) {
        return 0;
    }
    return mirrors(&drawn->placed->transform) ? -1 : 1;
}

#endif
