// The speed of flight.
#ifndef PIVOTRY_FLIGHT_H
#define PIVOTRY_FLIGHT_H

#include "pivotry/controller_state.h"

// Call after pvy_rebase. Sets the held keys, and computes the velocity from them and the host's
// rate.
void pvy_hold_keys(pvy_controller_state *state, uint32_t held);

#endif
