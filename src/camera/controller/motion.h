// The camera at a time, in closed form from the state as the last event left it.
//
// Smoothing and coasting act on amounts (radians, pixels, the logarithm of a zoom) and not on the
// camera. Any fraction of such an amount still keeps the anchor where it belongs.
#ifndef PIVOTRY_MOTION_H
#define PIVOTRY_MOTION_H

#include "pivotry/controller_state.h"

static const pvy_motion pvy_no_motion = {0, 0, 0, 0, {0, 0}, {0, 0, 0}};

// base + more * fraction.
pvy_motion pvy_add_motion(pvy_motion base, pvy_motion more, double fraction);

bool pvy_is_motion(pvy_motion motion);

// Brings `camera`, `time` and `moving` up to a time that is not before the state's.
void pvy_advance(pvy_controller_state *state, double time);

// Advances, and makes the camera of that time the base. Everything that changes how the camera
// moves comes after this. An animated move goes on as it was, from its own base.
void pvy_rebase(pvy_controller_state *state, double time);

// After pvy_rebase: stops an animated move, smoothing and coasting, where they are.
void pvy_halt(pvy_controller_state *state);

// After pvy_halt: puts the camera somewhere else.
void pvy_place(pvy_controller_state *state, const pvy_camera *camera);

// After pvy_rebase: adds to what smoothing will deliver, or moves at once.
void pvy_push(pvy_controller_state *state, pvy_motion motion, bool smoothed);

// Where lag and coast lead from the base.
pvy_camera pvy_resting_camera(const pvy_controller_state *state);

#endif
