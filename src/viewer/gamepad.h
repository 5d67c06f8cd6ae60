// What a gamepad's sticks and triggers do. Its buttons arrive as keys.
#ifndef VIEWER_GAMEPAD_H
#define VIEWER_GAMEPAD_H

#include "viewer/state.h"

// Sets the controller's rate from `state->gamepad`. Call it when the axes change, and before each
// frame.
void gamepad_steer(viewer *state);

#endif
