// Quaternion work that the library needs and does not publish. Defined in vector.c.
#ifndef PIVOTRY_ROTATION_H
#define PIVOTRY_ROTATION_H

#include "pivotry/vector.h"

pvy_quat pvy_quat_normalized(pvy_quat q);

// The rotation that takes the world's axes to these three, which are orthonormal.
pvy_quat pvy_quat_from_axes(pvy_vec3 x, pvy_vec3 y, pvy_vec3 z);

// The orientation of the front view: the shortest turn from +Y to `up`.
pvy_quat pvy_front_orientation(pvy_vec3 up);

#endif
