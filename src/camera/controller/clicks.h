// Telling a click from a drag.
#ifndef PIVOTRY_CLICKS_H
#define PIVOTRY_CLICKS_H

#include "pivotry/controller_state.h"

static inline bool pvy_is_button(pvy_source source) {
    return source == PVY_LEFT_BUTTON || source == PVY_MIDDLE_BUTTON || source == PVY_RIGHT_BUTTON;
}

// Call for every event before its handler, including events that nothing is bound to.
void pvy_track_click(pvy_controller_state *state, const pvy_event *event);

#endif
