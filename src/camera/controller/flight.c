#include "flight.h"

#include "../checks.h"

static const double pvy_sprint_factor = 4;

// 1, -1 or 0 along one axis, from `key` and its opposite, which is `key + 1`.
static double direction_of(uint32_t held, pvy_fly_key key) {
    return (double)(held >> key & 1) - (double)(held >> (key + 1) & 1);
}

// The velocity changes at once. Damping is added as lag: the distance that a gradual change would
// have gained or lost.
void pvy_hold_keys(pvy_controller_state *state, uint32_t held) {
    const pvy_controller_options *options = &state->options;
    pvy_vec3 direction = pvy_xyz(direction_of(held, PVY_FLY_RIGHT), direction_of(held, PVY_FLY_UP),
                                 direction_of(held, PVY_FLY_BACK));
    double speed = options->fly_speed * (state->hurrying ? pvy_sprint_factor : 1);
    pvy_vec3 velocity = pvy_scale(
        pvy_add_scaled(state->steering.rate.travel, pvy_unit(direction), speed), state->scene.size);
    pvy_vec3 travel_lag = pvy_add_scaled(state->lag.travel, pvy_subtract(state->velocity, velocity),
                                         options->smoothing);
    state->lag.travel = pvy_is_finite(travel_lag) ? travel_lag : pvy_xyz(0, 0, 0);
    state->velocity = velocity;
    state->held_keys = held;
}
