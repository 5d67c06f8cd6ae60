// The camera at a time, from the state as the last event or command left it.
#ifndef PIVOTRY_TIMELINE_H
#define PIVOTRY_TIMELINE_H

#include "pivotry/controller_state.h"

// Brings the cameras, `time` and `moving` up to a time that is not before the state's.
void pvy_advance(pvy_controller_state *state, double time);

// Advances, and makes the camera of that time the base. Everything that changes how the camera
// moves comes after this. A transition goes on as it was, from its own base.
void pvy_rebase(pvy_controller_state *state, double time);

// Ends every event and command: works out the cameras again, for the same time.
void pvy_refresh(pvy_controller_state *state);

// After pvy_rebase: stops a transition, smoothing and coasting, where they are.
void pvy_halt(pvy_controller_state *state);

// After pvy_rebase, with no transition: puts the camera somewhere else.
void pvy_place(pvy_controller_state *state, const pvy_camera *camera);

// After pvy_rebase: adds to what smoothing will deliver, or moves at once.
void pvy_push(pvy_controller_state *state, pvy_motion motion, bool damped);

// Where lag and coast lead from the base. Under a rate there is no rest, and it is the camera.
pvy_camera pvy_resting_camera(const pvy_controller_state *state);

#endif
