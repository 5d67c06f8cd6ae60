// Setting a controller up, and passing events and updates on.
#include "pivotry/controller.h"

#include "../checks.h"
#include "../edges.h"
#include "aim.h"
#include "clicks.h"
#include "clipping.h"
#include "drags.h"
#include "flight.h"
#include "handlers.h"
#include "limits.h"
#include "model.h"
#include "motion.h"
#include "options.h"
#include "pivots.h"
#include "timeline.h"
#include "transition.h"

#include <assert.h>
#include <string.h>

static_assert(sizeof(pvy_controller) == 512 * sizeof(double), "hosts were compiled with this size");

// Seconds by which an event may be older than the one before. Two devices' timestamps seldom agree.
static const double pvy_clock_tolerance = 0.05;

pvy_status pvy_controller_init(pvy_controller *controller, const pvy_camera *camera,
                               const pvy_controller_options *options) {
    pvy_controller_options chosen = options ? *options : pvy_default_controller_options();
    if (!controller || !pvy_is_camera(camera) || !pvy_are_controller_options(&chosen)) {
        return PVY_INVALID;
    }
    pvy_camera start = *camera; // `camera` may point into this controller.
    memset(controller, 0, sizeof *controller);
    pvy_controller_state *state = &controller->state;
    state->options = chosen;
    state->time = state->event_time = state->base_time = state->steering.time = -HUGE_VAL;
    state->steering.depth_ratio = 1;
    pvy_lens lens =
        start.lens.projection == PVY_PERSPECTIVE ? start.lens : pvy_default_camera().lens;
    state->lens_height = pvy_lens_height(&lens);
    pvy_place(state, &start);
    pvy_measure_scene(state);
    pvy_widen_limits_for(state, &start);
    pvy_apply_limits(state, &state->base);
    pvy_refresh(state);
    return PVY_OK;
}

pvy_controller_options pvy_controller_get_options(const pvy_controller *controller) {
    return controller->state.options;
}

static bool is_outside_limits(const pvy_controller_state *state, pvy_camera camera) {
    pvy_vec3 eye = camera.eye;
    pvy_apply_limits(state, &camera);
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
    bool keeps_distances = options->limits.min_distance == state->options.limits.min_distance &&
                           options->limits.max_distance == state->options.limits.max_distance;
    bool frees_planes = state->options.fixed_planes && !options->fixed_planes;
    state->options = *options;
    state->scroll.action = PVY_ACTION_NONE;
    state->pivots.of_switch.known = false;
    state->scene.switch_height = keeps_distances ? state->scene.switch_height : 0;
    pvy_hold_keys(state, state->held_keys);
    if (pvy_style_in_use(state) != PVY_ORBIT_FREE) {
        state->lag.roll = 0;
    }
    state->lag = options->smoothing > 0 ? state->lag : pvy_no_motion;
    state->coast = options->coasting > 0 ? state->coast : pvy_no_motion;
    pvy_camera *resting = pvy_final_camera(state);
    if (state->transition.duration > 0 &&
        (is_outside_limits(state, state->base) || is_outside_limits(state, *resting))) {
        // Moving either end would move the whole path, so restart the transition from here.
        state->transition.duration -= state->time - state->base_time;
        state->base = state->camera;
        state->base_time = state->time;
    }
    pvy_apply_limits(state, &state->base);
    pvy_apply_limits(state, resting);
    if (frees_planes) {
        pvy_update_planes(state, resting);
    }
    pvy_aim_again(state);
    pvy_choose_spin_pivot(state, resting);
    pvy_refresh(state);
    return PVY_OK;
}

static bool on_cancel(pvy_controller_state *state, const pvy_event *event) {
    if (state->gesture.action == PVY_ACTION_NONE) {
        return false;
    }
    pvy_rebase(state, event->time);
    if (!state->gesture.holding) {
        pvy_end_drag(state);
        return true;
    }
    double duration = 6 * state->options.smoothing;
    pvy_camera start = state->gesture.start;
    pvy_start_transition(state, start, duration, NULL);
    if (state->gesture.was_fitted) {
        pvy_note_fit(state, &start, pvy_overview_of(state)->center);
    }
    pvy_choose_spin_pivot(state, &start);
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

// Refusing one of these events for its age would leave a drag or a key stuck.
static bool is_release(pvy_event_kind kind) {
    return kind == PVY_EVENT_RELEASE || kind == PVY_EVENT_TOUCH_UP || kind == PVY_EVENT_KEY_UP ||
           kind == PVY_EVENT_CANCEL || kind == PVY_EVENT_FOCUS_LOST;
}

pvy_status pvy_controller_event(pvy_controller *controller, pvy_event event) {
    if (!controller || !isfinite(event.time) || !is_plausible(event.pixel) ||
        !is_plausible(event.delta)) {
        return PVY_INVALID;
    }
    pvy_controller_state *state = &controller->state;
    if (event.time < state->event_time - pvy_clock_tolerance && !is_release(event.kind)) {
        return PVY_INVALID;
    }
    event.time = fmax(event.time, state->event_time);
    pvy_track_click(state, &event);
    if (!dispatch(state, &event)) {
        return PVY_IGNORED;
    }
    state->event_time = event.time;
    pvy_aim_again(state);
    pvy_refresh(state);
    return PVY_OK;
}

bool pvy_controller_update(pvy_controller *controller, double time) {
    pvy_controller_state *state = &controller->state;
    if (!isfinite(time) || time < state->time) {
        return state->moving;
    }
    if (state->moving || !isfinite(state->time)) {
        pvy_advance(state, time);
    }
    state->time = time;
    return state->moving;
}

const pvy_camera *pvy_controller_camera(const pvy_controller *controller) {
    return &controller->state.shown;
}

pvy_camera pvy_controller_destination(const pvy_controller *controller) {
    const pvy_controller_state *state = &controller->state;
    pvy_camera camera =
        state->transition.duration > 0 ? state->transition.destination : pvy_resting_camera(state);
    pvy_apply_fixed_planes(state, &camera);
    return camera;
}

pvy_action pvy_controller_action(const pvy_controller *controller, pvy_vec3 *anchor) {
    const pvy_controller_state *state = &controller->state;
    if (!state->gesture.holding) {
        return PVY_ACTION_NONE;
    }
    if (anchor) {
        *anchor = state->anchor_kind == PVY_ANCHOR_EYE ? state->camera.eye : state->anchor;
    }
    return state->gesture.action;
}

bool pvy_controller_is_fitted(const pvy_controller *controller) {
    return controller->state.fitted;
}
