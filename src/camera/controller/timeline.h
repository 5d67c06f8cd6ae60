// The camera at a time, from the state as the last event or command left it.
#ifndef PIVOTRY_TIMELINE_H
#define PIVOTRY_TIMELINE_H

#include "pivotry/controller_state.h"

// Brings the cameras, `time` and `moving` up to a time that is not before the state's.
void pvy_advance(pvy_controller_state *state, double time);

// Advances, and makes the camera of that time the base. Call this before changing how the camera
// moves. A transition continues unchanged, from its own base.
void pvy_rebase(pvy_controller_state *state, double time);

// Call at the end of every event and command. Evaluates the cameras again, at the same time.
void pvy_refresh(pvy_controller_state *state);

// Call after pvy_rebase. Stops any transition, damping and inertia, and leaves the camera where it
// is.
void pvy_halt(pvy_controller_state *state);

// Call after pvy_rebase, with no transition. Replaces the camera and the base.
void pvy_place(pvy_controller_state *state, const pvy_camera *camera);

// Call after pvy_rebase. Applies a motion with damping if `damped` is set, and otherwise at once.
void pvy_push(pvy_controller_state *state, pvy_motion motion, bool damped);

// The camera once damping and inertia have finished. Under a rate it never rests, so this returns
// the current camera.
pvy_camera pvy_resting_camera(const pvy_controller_state *state);

#endif
