// Choosing the point that a gesture holds or turns about. None of this moves a pixel.
#ifndef PIVOTRY_ANCHORS_H
#define PIVOTRY_ANCHORS_H

#include "pivotry/controller_state.h"

// The point that an orbit begun at this pixel turns about.
pvy_vec3 pvy_choose_pivot(pvy_controller_state *state, pvy_vec2 pixel);

// After pvy_halt: sets the anchor for an action that begins at this pixel.
void pvy_choose_anchor(pvy_controller_state *state, pvy_action action, pvy_vec2 pixel);

// After pvy_rebase, in a drag or a pinch that zooms: where the zoom is to pass through surfaces,
// slides the anchor back along its ray as the eye comes near.
void pvy_keep_anchor_ahead(pvy_controller_state *state);

// Settles what auto-rotation turns about once the camera has come to `camera`.
void pvy_choose_spin_pivot(pvy_controller_state *state, const pvy_camera *camera);

#endif
