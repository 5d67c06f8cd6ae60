// The path of an animated move.
#ifndef PIVOTRY_TRANSITION_H
#define PIVOTRY_TRANSITION_H

#include "pivotry/controller_state.h"

// The camera when `fraction` of the time has passed. Both have one projection, viewport and world's
// up.
pvy_camera pvy_camera_between(const pvy_camera *from, const pvy_camera *to,
                              const pvy_limits *limits, double fraction);

#endif
