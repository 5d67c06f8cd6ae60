// The path of an animated move.
#ifndef PIVOTRY_JOURNEY_H
#define PIVOTRY_JOURNEY_H

#include "pivotry/controller_state.h"

// The camera when `share` of the time has passed. Both have one projection, viewport and world's
// up.
pvy_camera pvy_camera_between(const pvy_camera *from, const pvy_camera *to,
                              const pvy_limits *limits, double share);

#endif
