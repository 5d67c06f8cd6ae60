/// Part of the controller's insides, and not API: see controller_state.h.
#ifndef PIVOTRY_ROUTE_STATE_H
#define PIVOTRY_ROUTE_STATE_H

#include "pivotry/vector.h"

#include <stdbool.h>

/// What stays the same all along the way from one camera to another.
typedef struct pvy_route {
    pvy_vec3 axis;
    double angle, pitch;  ///< Radians about `axis`, and then about the camera's own left.
    bool level;           ///< The two are the change in azimuth and in elevation.
    double turning_point; ///< From 0 at the eye to 1 at the target.
    pvy_vec3 start, way;  ///< Of that point.
    /// The arc on which the view pulls back. `arc_scale` is 0 where there is none.
    double arc_start, arc_end, arc_top, arc_scale;
} pvy_route;

#endif
