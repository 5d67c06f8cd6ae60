#include "handlers.h"
#include "motion.h"

static const double pvy_hurry = 4;

// 1, -1 or 0, by a key and the one after it, which is its opposite.
static double direction_of(uint32_t held, pvy_fly_key key) {
    return (double)(held >> key & 1) - (double)(held >> (key + 1) & 1);
}

// A change of speed is smoothed by owing the camera the way that it would have lost or gained.
void pvy_hold_keys(pvy_controller_state *state, uint32_t held) {
    const pvy_controller_options *options = &state->options;
    pvy_vec3 direction = pvy_xyz(direction_of(held, PVY_FLY_RIGHT), direction_of(held, PVY_FLY_UP),
                                 direction_of(held, PVY_FLY_BACK));
    double speed = options->fly_speed * state->model.size * (state->hurrying ? pvy_hurry : 1);
    pvy_vec3 velocity = pvy_scale(pvy_unit(direction), speed);
    state->lag.travel = pvy_add_scaled(state->lag.travel, pvy_subtract(state->velocity, velocity),
                                       options->smoothing);
    state->velocity = velocity;
    state->held_keys = held;
}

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
    state->fitted = false;
    pvy_hold_keys(state, down ? state->held_keys | bit : state->held_keys & ~bit);
    return true;
}
