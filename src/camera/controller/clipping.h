// The controller's near and far planes.
#ifndef PIVOTRY_CLIPPING_H
#define PIVOTRY_CLIPPING_H

#include "pivotry/controller_state.h"

// Fits the planes around the whole scene, if one is known.
void pvy_update_planes(const pvy_controller_state *state, pvy_camera *camera);

// Applies the `fixed_planes` option. This is the last step before the host sees a camera.
void pvy_apply_fixed_planes(const pvy_controller_state *state, pvy_camera *camera);

#endif
