#include "timeline.h"

#include "../blend.h"
#include "../checks.h"
#include "../edges.h"
#include "clipping.h"
#include "dolly.h"
#include "limits.h"
#include "motion.h"
#include "pivots.h"

// Exponential decay never ends, so it is cut off after this many time constants and rescaled to
// reach 1 there. The resulting jump in speed is a thousandth of the initial speed.
static const double pvy_time_constants = 7;

// Looking while moving has no closed form. So under a host's rate the base advances in fixed time
// steps of this many seconds, whatever the frame rate.
static const double pvy_rate_step = 0.125;
// The most seconds of a rate that one update catches up.
static const double pvy_longest_stall = 600;

// The fraction of an amount that damping or inertia has applied after `elapsed` seconds.
static double applied_fraction(pvy_motion amount, double elapsed, double time_constant) {
    if (elapsed >= pvy_time_constants * time_constant || !pvy_is_motion(amount)) {
        return 1;
    }
    return expm1(-elapsed / time_constant) / expm1(-pvy_time_constants);
}

// A motion that leads to no valid camera changes nothing.
static pvy_camera moved(const pvy_controller_state *state, pvy_motion motion) {
    pvy_camera camera = state->base;
    pvy_apply_motion(state, motion, &camera);
    pvy_update_planes(state, &camera);
    return pvy_is_camera(&camera) ? camera : state->base;
}

pvy_camera pvy_resting_camera(const pvy_controller_state *state) {
    if (state->steering.active) {
        return state->camera;
    }
    pvy_motion left = pvy_add_motion(state->lag, state->coast, 1);
    return pvy_is_motion(left) ? moved(state, left) : state->base;
}

static bool is_spinning(const pvy_controller_state *state) {
    return state->options.spin_speed != 0 && !state->options.fly && !state->steering.active &&
           state->gesture.action == PVY_ACTION_NONE;
}

// Applies auto-rotation. False once a limit has stopped it.
static bool spin(const pvy_controller_state *state, double elapsed, pvy_camera *camera) {
    const pvy_controller_options *options = &state->options;
    const pvy_vec3 *pivot = state->pivots.of_spin.known ? &state->pivots.of_spin.point : NULL;
    pivot = options->pivot_mode == PVY_PIVOT_FIXED ? &options->fixed_pivot : pivot;
    pvy_vec2 wanted = pvy_xy(options->spin_speed * elapsed, 0);
    bool unhindered = fabs(pvy_allowed_turn(state, camera, wanted).x - wanted.x) < 1e-6;
    pvy_turn(state, pivot, wanted, PVY_ORBIT_TURNTABLE, camera);
    pvy_clamp_target(&options->limits, camera);
    return unhindered;
}

// The camera `elapsed` seconds after the base, when there is no transition.
static void evaluate_motion(pvy_controller_state *state, double elapsed) {
    double damping_fraction = applied_fraction(state->lag, elapsed, state->options.smoothing);
    double inertia_fraction = applied_fraction(state->coast, elapsed, state->options.coasting);
    pvy_motion motion = pvy_add_motion(pvy_add_motion(pvy_no_motion, state->lag, damping_fraction),
                                       state->coast, inertia_fraction);
    bool flies = pvy_is_nonzero(state->velocity);
    if (flies) {
        motion.travel = pvy_add_scaled(motion.travel, state->velocity, elapsed);
    }
    pvy_camera *camera = &state->camera;
    *camera = state->base;
    if (state->steering.active) {
        pvy_apply_move(state, &state->steering.rate, elapsed, motion, camera);
    } else {
        pvy_apply_motion(state, motion, camera);
    }
    bool spins_on = is_spinning(state) && spin(state, elapsed, camera);
    if (pvy_is_motion(motion) || state->steering.active || is_spinning(state)) {
        pvy_update_planes(state, camera);
        *camera = pvy_is_camera(camera) ? *camera : state->base;
    }
    state->moving =
        damping_fraction < 1 || inertia_fraction < 1 || flies || state->steering.active || spins_on;
}

// Makes the camera that has been evaluated for `time` the base.
static void move_base(pvy_controller_state *state, double time) {
    double elapsed = time - state->base_time;
    double damping_fraction = applied_fraction(state->lag, elapsed, state->options.smoothing);
    double inertia_fraction = applied_fraction(state->coast, elapsed, state->options.coasting);
    // Flying carries the anchor along, so that a pan in flight keeps its depth.
    pvy_vec3 travel =
        pvy_add_scaled(pvy_scale(state->velocity, elapsed), state->lag.travel, damping_fraction);
    if (pvy_is_nonzero(travel)) {
        pvy_vec3 offset = pvy_flight_offset(state, &state->base, travel);
        pvy_vec3 carried = pvy_add(state->anchor, pvy_rotate(state->camera.orientation, offset));
        state->anchor = pvy_is_finite(carried) ? carried : state->anchor;
    }
    state->lag = damping_fraction < 1
                     ? pvy_add_motion(pvy_no_motion, state->lag, 1 - damping_fraction)
                     : pvy_no_motion;
    state->coast = inertia_fraction < 1
                       ? pvy_add_motion(pvy_no_motion, state->coast, 1 - inertia_fraction)
                       : pvy_no_motion;
    state->base = state->camera;
    state->base_time = time;
}

static void take_rate_steps(pvy_controller_state *state) {
    state->base_time = pvy_max(state->base_time, state->time - pvy_longest_stall);
    int steps = (int)pvy_min((state->time - state->base_time) / pvy_rate_step,
                             pvy_longest_stall / pvy_rate_step);
    for (int step = 0; step < steps; step++) {
        evaluate_motion(state, pvy_rate_step);
        move_base(state, state->base_time + pvy_rate_step);
    }
}

static void evaluate_transition(pvy_controller_state *state) {
    const pvy_transition *transition = &state->transition;
    double t = pvy_smoothstep((state->time - state->base_time) / transition->duration);
    pvy_camera camera =
        pvy_camera_on_route(&state->base, &transition->destination, &transition->route,
                            transition->pivot.known ? &transition->pivot.point : NULL, t);
    // The angles are interpolated between two allowed values, so only the distance and the target
    // can leave the limits.
    pvy_zoom_within_limits(state, &camera, NULL, 1);
    pvy_clamp_target(&state->options.limits, &camera);
    pvy_update_planes(state, &camera);
    state->camera = pvy_is_camera(&camera) ? camera : state->base;
    state->moving = true;
}

static void publish(pvy_controller_state *state) {
    pvy_apply_fixed_planes(state, &state->camera);
    state->shown = state->camera;
    state->moving |= pvy_show_dolly(state, &state->shown);
}

void pvy_advance(pvy_controller_state *state, double time) {
    // Motion that began before any time was known starts at the first known time.
    state->base_time = isfinite(state->base_time) ? state->base_time : time;
    state->time = time;
    double arrival = state->base_time + state->transition.duration;
    if (state->transition.duration > 0 && time >= arrival) {
        state->base = state->transition.destination;
        state->base_time = arrival;
        state->transition.duration = 0;
    }
    if (state->transition.duration > 0) {
        evaluate_transition(state);
    } else {
        if (state->steering.active) {
            take_rate_steps(state);
        }
        evaluate_motion(state, pvy_max(time - state->base_time, 0));
    }
    publish(state);
}

void pvy_rebase(pvy_controller_state *state, double time) {
    pvy_advance(state, pvy_max(time, state->time));
    if (state->camera.lens.projection == PVY_PERSPECTIVE) {
        state->lens_height = pvy_lens_height(&state->camera.lens);
    }
    if (state->transition.duration == 0) {
        move_base(state, state->time);
        pvy_forget_switch(state);
    }
}

void pvy_refresh(pvy_controller_state *state) {
    pvy_transition *transition = &state->transition;
    if (transition->duration > 0) {
        transition->route = pvy_plan_route(&state->base, &transition->destination);
        pvy_limit_route(&state->options.limits, &state->base, &transition->destination,
                        &transition->route);
    }
    if (isfinite(state->time)) {
        pvy_advance(state, state->time);
    } else {
        state->camera = state->base;
        publish(state);
    }
}

void pvy_halt(pvy_controller_state *state) {
    if (state->transition.duration > 0) {
        pvy_note_move(state, state->pivots.settled && !state->transition.far_from_fit);
        state->transition.duration = 0;
    }
    state->base = state->camera;
    state->base_time = state->time;
    // This lag comes from the keys, which a new gesture does not stop.
    pvy_vec3 travel = state->lag.travel;
    state->lag = state->coast = pvy_no_motion;
    state->lag.travel = travel;
    state->scroll.action = PVY_ACTION_NONE;
}

void pvy_place(pvy_controller_state *state, const pvy_camera *camera) {
    state->camera = state->base = *camera;
}

// Drops the part of the lag that a limit would block. Otherwise input that keeps pushing against a
// limit would have to be undone before the camera left it.
static void trim_lag(pvy_controller_state *state) {
    pvy_motion *lag = &state->lag;
    pvy_vec2 angles = pvy_allowed_turn(state, &state->base, pvy_xy(lag->yaw, lag->pitch));
    lag->yaw = lag->yaw != 0 ? angles.x : 0;
    lag->pitch = lag->pitch != 0 ? angles.y : 0;
    pvy_vec2 range = pvy_distance_range(state, &state->base);
    double distance = pvy_zoom_distance(state, &state->base);
    lag->zoom = pvy_clamp(lag->zoom, pvy_min(log(range.x / distance), 0),
                          pvy_max(log(range.y / distance), 0));
    if (pvy_is_nonzero_xy(lag->shift) && pvy_limits_target(&state->options.limits)) {
        pvy_camera end = moved(state, *lag);
        pvy_vec2 from;
        pvy_vec2 to;
        if (pvy_project(&state->base, state->anchor, &from) == PVY_OK &&
            pvy_project(&end, state->anchor, &to) == PVY_OK) {
            lag->shift = pvy_xy(to.x - from.x, to.y - from.y);
        }
    }
}

static bool zooms_into_blank(const pvy_controller_state *state, pvy_motion motion) {
    const pvy_controller_options *options = &state->options;
    if (!(motion.zoom < 0) || !options->has_detail || options->zoom_through) {
        return false;
    }
    pvy_camera after = moved(state, pvy_add_motion(state->lag, motion, 1));
    pvy_vec2 pixel;
    return pvy_project(&after, state->anchor, &pixel) == PVY_OK &&
           !options->has_detail(options->pick_context, &after, pixel);
}

void pvy_push(pvy_controller_state *state, pvy_motion motion, bool damped) {
    motion.zoom = zooms_into_blank(state, motion) ? 0 : motion.zoom;
    if (!pvy_is_motion(motion)) {
        return;
    }
    pvy_note_move(state, state->anchor_kind == PVY_ANCHOR_PIVOT && !pvy_displaces(motion));
    if (damped && state->options.smoothing > 0) {
        state->lag = pvy_add_motion(state->lag, motion, 1);
    } else {
        pvy_camera camera = moved(state, motion);
        pvy_place(state, &camera);
    }
    trim_lag(state);
}
