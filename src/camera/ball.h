// The smallest ball around a cloud of points.
#ifndef PIVOTRY_BALL_H
#define PIVOTRY_BALL_H

#include "scan.h"

// The result is in the cloud's frame, whose origin should be near the points. At least one point
// must be finite.
pvy_sphere pvy_smallest_ball(const pvy_cloud *cloud);

#endif
