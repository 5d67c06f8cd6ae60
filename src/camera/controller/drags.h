// A drag from press to release, by a button or by fingers.
#ifndef PIVOTRY_DRAGS_H
#define PIVOTRY_DRAGS_H

#include "pivotry/controller_state.h"

// The action that a source has now. A roll becomes an orbit if the limits or the style forbid
// rolling.
pvy_action pvy_action_of(const pvy_controller_state *state, pvy_source source, uint32_t modifiers);

// 1, or -1 where a turntable's yaw would look reversed because the camera is upside down.
double pvy_yaw_sense(const pvy_controller_state *state);

pvy_motion pvy_zoom_motion(const pvy_controller_state *state, double notches);
pvy_motion pvy_drag_motion(const pvy_controller_state *state, pvy_action action, pvy_vec2 moved,
                           double yaw_sense);

// Call the functions below after pvy_rebase. Calling pvy_begin_drag during a drag chooses a new
// anchor, and keeps the camera that a cancel restores.
void pvy_begin_drag(pvy_controller_state *state, pvy_source source, pvy_action action,
                    pvy_vec2 pixel);
// Grabs at once, even if the press could still be a click.
void pvy_grab_anchor(pvy_controller_state *state);
void pvy_drag_to(pvy_controller_state *state, pvy_vec2 pixel, double time);
void pvy_release_drag(pvy_controller_state *state, double time);
void pvy_end_drag(pvy_controller_state *state); // Ends the drag with no inertia.

#endif
