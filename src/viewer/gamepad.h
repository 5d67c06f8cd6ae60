// What a gamepad's sticks and triggers do. Its buttons arrive as keys.
#ifndef VIEWER_GAMEPAD_H
#define VIEWER_GAMEPAD_H

#include "viewer/state.h"

// Gives the controller the rate that the state's gamepad asks for. Call it when that changes, and
// before each frame.
void gamepad_steer(viewer *state);

#endif
