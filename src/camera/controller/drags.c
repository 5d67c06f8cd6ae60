#include "drags.h"

#include "../checks.h"
#include "anchors.h"
#include "limits.h"
#include "motion.h"
#include "pivots.h"
#include "timeline.h"

// The minimum time between the trail's samples, in seconds, so that a fast mouse does not fill it.
static const double pvy_trail_spacing = 0.008;
// The release velocity is averaged over this many seconds.
static const double pvy_flick_window = 0.1;
// A pointer that rests for this many seconds before release has no inertia.
static const double pvy_resting_time = 0.06;
static const double pvy_least_flick_speed = 80; // Pixels a second.

pvy_action pvy_action_of(const pvy_controller_state *state, pvy_source source, uint32_t modifiers) {
    pvy_action action = pvy_bound_action(&state->options.bindings, source, modifiers);
    return action == PVY_ACTION_ROLL && pvy_style_in_use(state) != PVY_ORBIT_FREE ? PVY_ACTION_ORBIT
                                                                                  : action;
}

double pvy_yaw_sense(const pvy_controller_state *state) {
    bool upside_down = pvy_dot(pvy_up(&state->camera), state->camera.world_up) < -1e-9;
    return upside_down && pvy_style_in_use(state) == PVY_ORBIT_TURNTABLE ? -1 : 1;
}

pvy_motion pvy_zoom_motion(const pvy_controller_state *state, double notches) {
    pvy_motion motion = pvy_no_motion;
    if (state->options.fly) {
        // A notch goes as far as a key does in a tenth of a second.
        motion.travel.z = -0.1 * notches * state->options.fly_speed * state->scene.size;
    } else {
        motion.zoom = notches * log(state->options.zoom_step);
    }
    return motion;
}

pvy_motion pvy_drag_motion(const pvy_controller_state *state, pvy_action action, pvy_vec2 moved,
                           double yaw_sense) {
    const pvy_controller_options *options = &state->options;
    // Looking around moves the whole picture, so it turns more slowly than an orbit.
    double per_pixel = options->orbit_speed / state->camera.height / (options->fly ? 3 : 1);
    pvy_motion motion = pvy_no_motion;
    if (action == PVY_ACTION_ORBIT) {
        motion.yaw = -moved.x * per_pixel * yaw_sense;
        motion.pitch = moved.y * per_pixel;
        if (options->fly) {
            motion.pitch = pvy_look_pitch(state, &state->base, state->lag.pitch, motion.pitch);
        }
    } else if (action == PVY_ACTION_PAN) {
        motion.shift = moved;
    } else if (action == PVY_ACTION_ZOOM) {
        motion = pvy_zoom_motion(state, (moved.x - moved.y) / options->pixels_per_notch);
    } else if (action == PVY_ACTION_ROLL && pvy_style_in_use(state) == PVY_ORBIT_FREE) {
        motion.roll = moved.x * per_pixel;
    }
    return motion;
}

void pvy_grab_anchor(pvy_controller_state *state) {
    pvy_gesture *gesture = &state->gesture;
    pvy_halt(state);
    if (!gesture->holding) {
        gesture->start = state->camera;
        gesture->was_fitted = state->fitted;
    }
    gesture->holding = true;
    gesture->yaw_sense = pvy_yaw_sense(state);
    pvy_choose_anchor(state, gesture->action, gesture->pointer);
}

static bool may_be_click(const pvy_controller_state *state) {
    return state->click.source != PVY_SOURCE_NONE;
}

void pvy_begin_drag(pvy_controller_state *state, pvy_source source, pvy_action action,
                    pvy_vec2 pixel) {
    pvy_gesture *gesture = &state->gesture;
    gesture->action = action;
    gesture->source = source;
    gesture->pointer = pixel;
    gesture->trail_count = 0;
    state->coast = pvy_no_motion;
    if (!may_be_click(state)) {
        pvy_grab_anchor(state);
    }
}

// An `age` of 0 is the latest sample.
static const pvy_trail_sample *trail_sample_at(const pvy_gesture *gesture, size_t age) {
    return &gesture->trail[(gesture->trail_count - 1 - age) % PVY_TRAIL_LENGTH];
}

void pvy_drag_to(pvy_controller_state *state, pvy_vec2 pixel, double time) {
    pvy_gesture *gesture = &state->gesture;
    pvy_vec2 moved = pvy_xy(pixel.x - gesture->pointer.x, pixel.y - gesture->pointer.y);
    if ((moved.x == 0 && moved.y == 0) || may_be_click(state)) {
        return;
    }
    if (!gesture->holding) {
        pvy_grab_anchor(state);
    }
    if (gesture->action == PVY_ACTION_ZOOM) {
        pvy_keep_anchor_ahead(state);
    }
    pvy_push(state, pvy_drag_motion(state, gesture->action, moved, gesture->yaw_sense),
             gesture->source != PVY_ONE_FINGER);
    gesture->pointer = pixel;
    gesture->last_moved = time;
    if (gesture->trail_count == 0 ||
        time - trail_sample_at(gesture, 0)->time >= pvy_trail_spacing) {
        pvy_trail_sample place = {time, pixel};
        gesture->trail[gesture->trail_count++ % PVY_TRAIL_LENGTH] = place;
    }
}

// In pixels a second. Zero unless the pointer was still moving fast at release.
static pvy_vec2 flick_velocity(const pvy_gesture *gesture, double time) {
    const pvy_trail_sample *oldest = NULL;
    for (size_t age = 0; age < gesture->trail_count && age < PVY_TRAIL_LENGTH; age++) {
        oldest = time - trail_sample_at(gesture, age)->time <= pvy_flick_window
                     ? trail_sample_at(gesture, age)
                     : oldest;
    }
    if (!oldest || time - gesture->last_moved >= pvy_resting_time ||
        gesture->last_moved - oldest->time < 2 * pvy_trail_spacing) {
        return pvy_xy(0, 0);
    }
    double seconds = time - oldest->time;
    pvy_vec2 velocity = pvy_xy((gesture->pointer.x - oldest->pixel.x) / seconds,
                               (gesture->pointer.y - oldest->pixel.y) / seconds);
    return hypot(velocity.x, velocity.y) < pvy_least_flick_speed ? pvy_xy(0, 0) : velocity;
}

void pvy_release_drag(pvy_controller_state *state, double time) {
    const pvy_gesture *gesture = &state->gesture;
    if ((gesture->action == PVY_ACTION_ORBIT && !state->options.fly) ||
        gesture->action == PVY_ACTION_PAN) {
        pvy_motion per_second = pvy_drag_motion(state, gesture->action,
                                                flick_velocity(gesture, time), gesture->yaw_sense);
        state->coast = pvy_add_motion(pvy_no_motion, per_second, state->options.coasting);
    }
    pvy_end_drag(state);
}

void pvy_end_drag(pvy_controller_state *state) {
    if (state->gesture.holding) {
        pvy_choose_spin_pivot(state, &state->camera);
    }
    state->gesture.action = PVY_ACTION_NONE;
    state->gesture.holding = false;
    state->finger_count = 0;
}
