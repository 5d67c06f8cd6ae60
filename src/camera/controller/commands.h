// What the host's commands and the events fraction.
#ifndef PIVOTRY_COMMANDS_H
#define PIVOTRY_COMMANDS_H

#include "pivotry/controller_state.h"

// After pvy_rebase: ends every gesture, and sets off for a camera with this viewport.
void pvy_start_transition(pvy_controller_state *state, pvy_camera destination, double duration,
                          bool fitted);

#endif
