#include "motion.h"

#include "../checks.h"
#include "limits.h"
#include "model.h"
#include "transition.h"

// An exponential never ends, so it is cut off after this many time constants and scaled to be whole
// there. The step in speed that this leaves is a thousandth of the first speed.
static const double pvy_time_constants = 7;

pvy_motion pvy_add_motion(pvy_motion base, pvy_motion more, double fraction) {
    base.yaw += more.yaw * fraction;
    base.pitch += more.pitch * fraction;
    base.roll += more.roll * fraction;
    base.zoom += more.zoom * fraction;
    base.shift.x += more.shift.x * fraction;
    base.shift.y += more.shift.y * fraction;
    base.travel = pvy_add_scaled(base.travel, more.travel, fraction);
    return base;
}

static bool shifts(pvy_motion motion) {
    return motion.shift.x != 0 || motion.shift.y != 0;
}

static bool is_nonzero(pvy_vec3 vector) {
    return vector.x != 0 || vector.y != 0 || vector.z != 0;
}

bool pvy_is_motion(pvy_motion motion) {
    return motion.yaw != 0 || motion.pitch != 0 || motion.roll != 0 || motion.zoom != 0 ||
           shifts(motion) || is_nonzero(motion.travel);
}

// The fraction of an amount that has been delivered after `elapsed` seconds.
static double delivered(double elapsed, double time_constant) {
    if (elapsed >= pvy_time_constants * time_constant) {
        return 1;
    }
    return expm1(-elapsed / time_constant) / expm1(-pvy_time_constants);
}

static void turn(const pvy_controller_state *state, const pvy_vec3 *pivot, pvy_vec2 angles,
                 pvy_orbit_style style, pvy_camera *camera) {
    if (angles.x != 0 || angles.y != 0) {
        angles = pvy_allowed_turn(state, camera, angles);
        pvy_orbit(camera, pivot, angles.x, angles.y, style);
    }
}

// A target that is held back drags the eye after it, and would drag it through the surface that is
// zoomed at. The distance gives way instead.
static void confine_zoomed(const pvy_controller_state *state, pvy_camera *camera) {
    pvy_camera unconfined = *camera;
    pvy_confine_target(&state->options.limits, camera);
    double overshoot = pvy_depth_of(&unconfined, camera->eye);
    if (overshoot > 0 && camera->lens.projection == PVY_PERSPECTIVE) {
        pvy_vec2 range = pvy_distance_range(state);
        pvy_zoom(camera, 1 + overshoot / camera->distance, range.x, range.y);
    }
}

// Coming nearer changes nothing in orthographic, so there it zooms.
static void fly_along(const pvy_controller_state *state, pvy_vec3 travel, pvy_camera *camera) {
    if (travel.z != 0 && camera->lens.projection == PVY_ORTHOGRAPHIC) {
        pvy_vec2 range = pvy_distance_range(state);
        pvy_zoom(camera, exp(pvy_clamp(travel.z / state->model.size, -500, 500)), range.x, range.y);
        travel.z = 0;
    }
    camera->eye = pvy_add(camera->eye, pvy_rotate(camera->orientation, travel));
}

// A step that fails, such as a shift of an anchor that has got behind the eye, changes nothing.
static pvy_camera moved(const pvy_controller_state *state, pvy_motion motion) {
    pvy_camera camera = state->base;
    pvy_vec3 anchor = state->anchored_at_eye ? camera.eye : state->anchor;
    pvy_vec2 pixel;
    bool pans = shifts(motion) && pvy_project(&camera, anchor, &pixel) == PVY_OK;
    turn(state, &anchor, pvy_xy(motion.yaw, motion.pitch), pvy_style_in_use(state), &camera);
    if (motion.roll != 0) {
        pvy_roll(&camera, &anchor, motion.roll);
    }
    if (motion.zoom != 0) {
        pvy_vec2 range = pvy_distance_range(state);
        pvy_zoom_toward(&camera, anchor, exp(pvy_clamp(motion.zoom, -500, 500)), range.x, range.y);
    }
    if (pans) {
        pvy_pan_to_pixel(&camera, anchor,
                         pvy_xy(pixel.x + motion.shift.x, pixel.y + motion.shift.y));
    }
    fly_along(state, motion.travel, &camera);
    if (motion.zoom < 0 && !state->options.zoom_through &&
        pvy_limits_target(&state->options.limits)) {
        confine_zoomed(state, &camera);
    } else {
        pvy_confine_target(&state->options.limits, &camera);
    }
    return pvy_is_camera(&camera) ? camera : state->base;
}

pvy_camera pvy_resting_camera(const pvy_controller_state *state) {
    pvy_motion left = pvy_add_motion(state->lag, state->coast, 1);
    pvy_camera camera = state->base;
    if (pvy_is_motion(left)) {
        camera = moved(state, left);
        pvy_fit_planes_to_model(&state->model, &camera);
    }
    return camera;
}

static bool is_spinning(const pvy_controller_state *state) {
    return state->options.spin_speed != 0 && !state->options.fly &&
           state->gesture.action == PVY_ACTION_NONE;
}

// False once a limit has stopped it.
static bool spin(const pvy_controller_state *state, double elapsed, pvy_camera *camera) {
    const pvy_controller_options *options = &state->options;
    const pvy_vec3 *pivot = state->spins_about_center ? &state->model.center : NULL;
    pivot = options->pivot_mode == PVY_PIVOT_FIXED ? &options->fixed_pivot : pivot;
    pvy_vec2 wanted = pvy_xy(options->spin_speed * elapsed, 0);
    bool unhindered = fabs(pvy_allowed_turn(state, camera, wanted).x - wanted.x) < 1e-6;
    turn(state, pivot, wanted, PVY_ORBIT_TURNTABLE, camera);
    pvy_confine_target(&options->limits, camera);
    return unhindered;
}

static void advance_freely(pvy_controller_state *state) {
    double elapsed = state->time - state->base_time;
    double smoothed = pvy_is_motion(state->lag) ? delivered(elapsed, state->options.smoothing) : 1;
    double coasted = pvy_is_motion(state->coast) ? delivered(elapsed, state->options.coasting) : 1;
    pvy_motion motion =
        pvy_add_motion(pvy_add_motion(pvy_no_motion, state->lag, smoothed), state->coast, coasted);
    if (is_nonzero(state->velocity)) {
        motion.travel = pvy_add_scaled(motion.travel, state->velocity, elapsed);
    }
    state->camera = pvy_is_motion(motion) ? moved(state, motion) : state->base;
    bool spins_on = is_spinning(state) && spin(state, elapsed, &state->camera);
    if (pvy_is_motion(motion) || is_spinning(state)) {
        pvy_fit_planes_to_model(&state->model, &state->camera);
    }
    state->moving = smoothed < 1 || coasted < 1 || is_nonzero(state->velocity) || spins_on;
}

static void advance_transition(pvy_controller_state *state) {
    double fraction = (state->time - state->base_time) / state->transition.duration;
    pvy_camera camera = pvy_camera_between(&state->base, &state->transition.destination,
                                           &state->options.limits, fraction);
    // The angles and the target go straight between two allowed places. Only pulling back can
    // stray.
    pvy_vec2 range = pvy_distance_range(state);
    pvy_zoom(&camera, 1, range.x, range.y);
    pvy_confine_target(&state->options.limits, &camera);
    pvy_fit_planes_to_model(&state->model, &camera);
    state->camera = pvy_is_camera(&camera) ? camera : state->base;
    state->moving = true;
}

void pvy_advance(pvy_controller_state *state, double time) {
    // Motion that was set going before any time was known starts at the first.
    state->base_time = isfinite(state->base_time) ? state->base_time : time;
    state->time = time;
    double arrival = state->base_time + state->transition.duration;
    if (state->transition.duration > 0 && time >= arrival) {
        state->base = state->transition.destination;
        state->base_time = arrival;
        state->transition.duration = 0;
    }
    if (state->transition.duration > 0) {
        advance_transition(state);
    } else {
        advance_freely(state);
    }
}

void pvy_rebase(pvy_controller_state *state, double time) {
    pvy_advance(state, fmax(time, state->time));
    if (state->transition.duration > 0) {
        return;
    }
    double elapsed = state->time - state->base_time;
    double smoothed = delivered(elapsed, state->options.smoothing);
    // Flying carries the anchor along, so that a pan in flight keeps its depth.
    pvy_vec3 travel =
        pvy_add_scaled(pvy_scale(state->velocity, elapsed), state->lag.travel, smoothed);
    pvy_vec3 carried = pvy_add(state->anchor, pvy_rotate(state->camera.orientation, travel));
    state->anchor = pvy_is_finite(carried) ? carried : state->anchor;
    state->lag = pvy_add_motion(pvy_no_motion, state->lag, 1 - smoothed);
    state->coast = pvy_add_motion(pvy_no_motion, state->coast,
                                  1 - delivered(elapsed, state->options.coasting));
    state->base = state->camera;
    state->base_time = state->time;
}

void pvy_halt(pvy_controller_state *state) {
    state->fitted = state->fitted && state->transition.duration == 0;
    state->transition.duration = 0;
    state->base = state->camera;
    state->base_time = state->time;
    pvy_vec3 travel = state->lag.travel; // Belongs to the keys, which a new gesture does not stop.
    state->lag = state->coast = pvy_no_motion;
    state->lag.travel = travel;
}

void pvy_place(pvy_controller_state *state, const pvy_camera *camera) {
    state->camera = state->base = *camera;
}

// Drops the part of the lag that a limit would not let through. Otherwise input that goes on
// pushing against a limit would have to be undone before the camera left it.
static void trim_lag(pvy_controller_state *state) {
    pvy_motion *lag = &state->lag;
    pvy_vec2 angles = pvy_allowed_turn(state, &state->base, pvy_xy(lag->yaw, lag->pitch));
    lag->yaw = lag->yaw != 0 ? angles.x : 0;
    lag->pitch = lag->pitch != 0 ? angles.y : 0;
    pvy_vec2 range = pvy_distance_range(state);
    lag->zoom = pvy_clamp(lag->zoom, fmin(log(range.x / state->base.distance), 0),
                          fmax(log(range.y / state->base.distance), 0));
    if (shifts(*lag) && pvy_limits_target(&state->options.limits)) {
        pvy_camera end = moved(state, *lag);
        pvy_vec2 from;
        pvy_vec2 to;
        if (pvy_project(&state->base, state->anchor, &from) == PVY_OK &&
            pvy_project(&end, state->anchor, &to) == PVY_OK) {
            lag->shift = pvy_xy(to.x - from.x, to.y - from.y);
        }
    }
}

void pvy_push(pvy_controller_state *state, pvy_motion motion, bool smoothed) {
    if (!pvy_is_motion(motion)) {
        return;
    }
    state->fitted = false;
    if (smoothed && state->options.smoothing > 0) {
        state->lag = pvy_add_motion(state->lag, motion, 1);
    } else {
        pvy_camera camera = moved(state, motion);
        pvy_fit_planes_to_model(&state->model, &camera);
        pvy_place(state, &camera);
    }
    trim_lag(state);
}
