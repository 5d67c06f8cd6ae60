// What each kind of event does. A handler that returns false has ignored its event and changed
// nothing. The caller has already validated the event.
#ifndef PIVOTRY_HANDLERS_H
#define PIVOTRY_HANDLERS_H

#include "pivotry/controller_state.h"

// mouse.c
bool pvy_on_press(pvy_controller_state *state, const pvy_event *event);
bool pvy_on_move_or_release(pvy_controller_state *state, const pvy_event *event);
bool pvy_on_wheel_or_scroll(pvy_controller_state *state, const pvy_event *event);

// touch.c
bool pvy_on_touch_down(pvy_controller_state *state, const pvy_event *event);
bool pvy_on_touch_move_or_up(pvy_controller_state *state, const pvy_event *event);

// keys.c
bool pvy_on_key(pvy_controller_state *state, const pvy_event *event);

#endif
