// Choosing the point that a gesture holds or turns about. None of this moves a pixel.
#ifndef PIVOTRY_ANCHORS_H
#define PIVOTRY_ANCHORS_H

#include "pivotry/controller_state.h"

// After pvy_halt: sets the anchor for an action that begins at this pixel.
void pvy_choose_anchor(pvy_controller_state *state, pvy_action action, pvy_vec2 pixel);

// After pvy_rebase, with no transition: the point that a zoom at this pixel goes toward. It may
// bring the target to that depth.
pvy_vec3 pvy_choose_zoom_point(pvy_controller_state *state, pvy_vec2 pixel);

// After pvy_rebase, in a gesture that zooms: where the zoom is to pass through surfaces, slides the
// anchor back along its ray as the eye comes near.
void pvy_keep_anchor_ahead(pvy_controller_state *state);

#endif
