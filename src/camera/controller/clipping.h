// The controller's near and far planes.
#ifndef PIVOTRY_CLIPPING_H
#define PIVOTRY_CLIPPING_H

#include "pivotry/controller_state.h"

// Around the whole scene, if one is known.
void pvy_update_planes(const pvy_controller_state *state, pvy_camera *camera);

// The last step for a camera that the host is to see.
void pvy_apply_fixed_planes(const pvy_controller_state *state, pvy_camera *camera);

#endif
