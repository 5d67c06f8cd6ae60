#include "flight.h"
#include "handlers.h"
#include "pivots.h"
#include "timeline.h"

bool pvy_on_key(pvy_controller_state *state, const pvy_event *event) {
    uint32_t bit = 0;
    for (int key = 0; key < PVY_FLY_KEY_COUNT; key++) {
        bit |= state->options.bindings.fly_keys[key] == event->id ? 1U << key : 0;
    }
    bool down = event->kind == PVY_EVENT_KEY_DOWN;
    bool hurrying = (event->modifiers & PVY_SHIFT) != 0;
    bool ours = down ? bit != 0 : (bit & state->held_keys) != 0;
    if (!state->options.fly || !(ours || (state->held_keys && hurrying != state->hurrying))) {
        return false;
    }
    pvy_rebase(state, event->time);
    if (state->transition.duration > 0) {
        pvy_halt(state);
    }
    state->hurrying = hurrying;
    pvy_note_move(state, false);
    pvy_hold_keys(state, down ? state->held_keys | bit : state->held_keys & ~bit);
    return true;
}
