// Choosing the point that a gesture grabs or orbits about. None of these functions changes the
// picture.
#ifndef PIVOTRY_ANCHORS_H
#define PIVOTRY_ANCHORS_H

#include "pivotry/controller_state.h"

// Call after pvy_halt. Sets the anchor for an action that begins at this pixel.
void pvy_choose_anchor(pvy_controller_state *state, pvy_action action, pvy_vec2 pixel);

// Call after pvy_rebase, with no transition. Returns the point that a zoom at this pixel goes
// toward, and may move the target to that point's depth.
pvy_vec3 pvy_choose_zoom_point(pvy_controller_state *state, pvy_vec2 pixel);

// Call after pvy_rebase, in a gesture that zooms. With `zoom_through`, pushes the anchor farther
// along its ray as the eye approaches.
void pvy_keep_anchor_ahead(pvy_controller_state *state);

#endif
