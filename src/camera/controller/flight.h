// The speed of flight.
#ifndef PIVOTRY_FLIGHT_H
#define PIVOTRY_FLIGHT_H

#include "pivotry/controller_state.h"

// After pvy_rebase: sets the keys that are held, and from them and the host's rate the velocity.
void pvy_hold_keys(pvy_controller_state *state, uint32_t held);

#endif
