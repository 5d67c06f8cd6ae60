/// Part of the controller's private state, and not API: see controller_state.h.
#ifndef PIVOTRY_ROUTE_STATE_H
#define PIVOTRY_ROUTE_STATE_H

#include "pivotry/vector.h"

#include <stdbool.h>

/// The parameters of an interpolation between two cameras that do not depend on t.
typedef struct pvy_route {
    pvy_vec3 axis;
    double angle, pitch;  ///< Radians about `axis`, and then about the camera's own left.
    bool level;           ///< `angle` and `pitch` are the changes in azimuth and elevation.
    double turning_point; ///< The centre of rotation: from 0 at the eye to 1 at the target.
    pvy_vec3 start, way;  ///< The turning point's first position, and its displacement.
    /// The van Wijk and Nuij arc, along which the view zooms out and in again. `arc_scale` is 0
    /// where there is none.
    double arc_start, arc_end, arc_top, arc_scale;
} pvy_route;

#endif
