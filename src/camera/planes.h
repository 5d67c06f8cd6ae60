// The rule that places the near and far planes.
#ifndef PIVOTRY_PLANES_H
#define PIVOTRY_PLANES_H

#include "pivotry/camera.h"

// Places the planes around bounds that are `size` across and lie between two depths.
void pvy_place_planes(pvy_camera *camera, double nearest, double farthest, double size);

#endif
