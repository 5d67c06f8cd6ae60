// Setting a controller up, and passing events and updates on.
#include "pivotry/controller.h"

#include "../checks.h"
#include "anchors.h"
#include "commands.h"
#include "drags.h"
#include "handlers.h"
#include "limits.h"
#include "model.h"
#include "motion.h"
#include "options.h"

#include <assert.h>
#include <string.h>

static_assert(sizeof(pvy_controller) == 512 * sizeof(double), "hosts were compiled with this size");

pvy_status pvy_controller_init(pvy_controller *controller, const pvy_camera *camera,
                               const pvy_controller_options *options) {
    pvy_controller_options chosen = options ? *options : pvy_default_controller_options();
    if (!controller || !pvy_is_camera(camera) || !pvy_are_controller_options(&chosen)) {
        return PVY_INVALID;
    }
    pvy_camera start = *camera; // It may be this very controller's.
    memset(controller, 0, sizeof *controller);
    pvy_controller_state *state = &controller->state;
    state->options = chosen;
    state->model = pvy_unknown_model(&start);
    pvy_make_room_for(&state->model, &start);
    state->time = state->event_time = state->base_time = -HUGE_VAL;
    state->depth_ratio = 1;
    state->lens_height = 2 * pvy_default_camera().lens.top;
    pvy_confine(state, &start);
    pvy_place(state, &start);
    return PVY_OK;
}

static void set_model(pvy_controller_state *state, pvy_model_bounds model) {
    if (isfinite(state->time)) {
        pvy_rebase(state, state->time);
    }
    state->model = model;
    state->fitted = false;
    pvy_hold_keys(state, state->held_keys);
    pvy_camera *cameras[3] = {&state->camera, &state->base, &state->transition.destination};
    for (int i = 0; i < (state->transition.duration > 0 ? 3 : 2); i++) {
        pvy_make_room_for(&state->model, cameras[i]);
        pvy_fit_planes_to_model(&state->model, cameras[i]);
    }
    pvy_choose_spin_pivot(state, &state->camera);
}

pvy_status pvy_controller_set_points(pvy_controller *controller, const pvy_point_set *sets,
                                     size_t set_count) {
    pvy_box box;
    pvy_status status = controller ? pvy_bounding_box(sets, set_count, &box) : PVY_INVALID;
    if (status != PVY_OK) {
        return status;
    }
    if (!isfinite(pvy_box_diagonal(box))) {
        return PVY_INVALID;
    }
    set_model(&controller->state, pvy_make_model(sets, set_count, box));
    return PVY_OK;
}

pvy_status pvy_controller_set_box(pvy_controller *controller, pvy_box box) {
    if (!controller || !pvy_is_box(box) || !isfinite(pvy_box_diagonal(box))) {
        return PVY_INVALID;
    }
    set_model(&controller->state, pvy_make_model(NULL, 0, box));
    return PVY_OK;
}

pvy_controller_options pvy_controller_get_options(const pvy_controller *controller) {
    return controller->state.options;
}

static bool is_outside_limits(const pvy_controller_state *state, pvy_camera camera) {
    pvy_vec3 eye = camera.eye;
    pvy_confine(state, &camera);
    return pvy_length(pvy_subtract(eye, camera.eye)) > 1e-6 * camera.distance;
}

pvy_status pvy_controller_set_options(pvy_controller *controller, double time,
                                      const pvy_controller_options *options) {
    if (!controller || !isfinite(time) || !pvy_are_controller_options(options)) {
        return PVY_INVALID;
    }
    pvy_controller_state *state = &controller->state;
    pvy_rebase(state, time);
    if (options->fly != state->options.fly) {
        pvy_end_drag(state);
        pvy_hold_keys(state, 0);
    }
    state->options = *options;
    pvy_hold_keys(state, state->held_keys);
    if (pvy_style_in_use(state) != PVY_ORBIT_FREE) {
        state->lag.roll = 0;
    }
    state->lag = options->smoothing > 0 ? state->lag : pvy_no_motion;
    state->coast = options->coasting > 0 ? state->coast : pvy_no_motion;
    pvy_camera *resting =
        state->transition.duration > 0 ? &state->transition.destination : &state->base;
    if (state->transition.duration > 0 &&
        (is_outside_limits(state, state->base) || is_outside_limits(state, *resting))) {
        // Moving either end would move the whole path, so set off again from here.
        state->transition.duration -= state->time - state->base_time;
        state->base = state->camera;
        state->base_time = state->time;
    }
    pvy_confine(state, &state->base);
    pvy_confine(state, resting);
    pvy_choose_spin_pivot(state, resting);
    pvy_advance(state, state->time);
    return PVY_OK;
}

static bool on_cancel(pvy_controller_state *state, const pvy_event *event) {
    if (state->gesture.action == PVY_ACTION_NONE) {
        return false;
    }
    pvy_rebase(state, event->time);
    pvy_start_transition(state, state->gesture.start, 6 * state->options.smoothing,
                         state->gesture.was_fitted);
    return true;
}

static bool on_focus_lost(pvy_controller_state *state, const pvy_event *event) {
    if (state->gesture.action == PVY_ACTION_NONE && !state->finger_count && !state->held_keys) {
        return false;
    }
    pvy_rebase(state, event->time);
    pvy_end_drag(state);
    pvy_hold_keys(state, 0);
    return true;
}

static bool dispatch(pvy_controller_state *state, const pvy_event *event) {
    switch (event->kind) {
    case PVY_EVENT_PRESS:
        return pvy_on_press(state, event);
    case PVY_EVENT_MOVE:
    case PVY_EVENT_RELEASE:
        return pvy_on_move_or_release(state, event);
    case PVY_EVENT_WHEEL:
    case PVY_EVENT_SCROLL:
        return pvy_on_wheel_or_scroll(state, event);
    case PVY_EVENT_TOUCH_DOWN:
        return pvy_on_touch_down(state, event);
    case PVY_EVENT_TOUCH_MOVE:
    case PVY_EVENT_TOUCH_UP:
        return pvy_on_touch_move_or_up(state, event);
    case PVY_EVENT_KEY_DOWN:
    case PVY_EVENT_KEY_UP:
        return pvy_on_key(state, event);
    case PVY_EVENT_CANCEL:
        return on_cancel(state, event);
    case PVY_EVENT_FOCUS_LOST:
        return on_focus_lost(state, event);
    }
    return false;
}

// No screen or wheel comes near this bound. A value beyond it is garbage, as NaN is.
static bool is_plausible(pvy_vec2 pair) {
    return fabs(pair.x) < 1e7 && fabs(pair.y) < 1e7;
}

pvy_status pvy_controller_event(pvy_controller *controller, pvy_event event) {
    if (!controller || !isfinite(event.time) || event.time < controller->state.event_time ||
        !is_plausible(event.pixel) || !is_plausible(event.delta)) {
        return PVY_INVALID;
    }
    if (!dispatch(&controller->state, &event)) {
        return PVY_IGNORED;
    }
    controller->state.event_time = event.time;
    pvy_advance(&controller->state, controller->state.time);
    return PVY_OK;
}

bool pvy_controller_update(pvy_controller *controller, double time) {
    if (isfinite(time) && time >= controller->state.time) {
        pvy_advance(&controller->state, time);
    }
    return controller->state.moving;
}

const pvy_camera *pvy_controller_camera(const pvy_controller *controller) {
    return &controller->state.camera;
}

pvy_camera pvy_controller_destination(const pvy_controller *controller) {
    const pvy_controller_state *state = &controller->state;
    return state->transition.duration > 0 ? state->transition.destination
                                          : pvy_resting_camera(state);
}

pvy_action pvy_controller_action(const pvy_controller *controller, pvy_vec3 *anchor) {
    const pvy_controller_state *state = &controller->state;
    if (anchor && state->gesture.action != PVY_ACTION_NONE) {
        *anchor = state->anchored_at_eye ? state->camera.eye : state->anchor;
    }
    return state->gesture.action;
}

bool pvy_controller_is_fitted(const pvy_controller *controller) {
    return controller->state.fitted;
}
