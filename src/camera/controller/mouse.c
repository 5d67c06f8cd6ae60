#include "anchors.h"
#include "drags.h"
#include "handlers.h"
#include "motion.h"

static bool is_button(pvy_source source) {
    return source == PVY_LEFT_BUTTON || source == PVY_MIDDLE_BUTTON || source == PVY_RIGHT_BUTTON;
}

// A second button is ignored. The same button again means that its release was lost.
bool pvy_on_press(pvy_controller_state *state, const pvy_event *event) {
    pvy_action action = pvy_action_of(state, event->source, event->modifiers);
    bool busy = state->gesture.action != PVY_ACTION_NONE && state->gesture.source != event->source;
    if (!is_button(event->source) || action == PVY_ACTION_NONE || busy) {
        return false;
    }
    pvy_rebase(state, event->time);
    pvy_end_drag(state);
    pvy_begin_drag(state, event->source, action, event->pixel);
    return true;
}

bool pvy_on_move_or_release(pvy_controller_state *state, const pvy_event *event) {
    const pvy_gesture *gesture = &state->gesture;
    bool release = event->kind == PVY_EVENT_RELEASE;
    if (gesture->action == PVY_ACTION_NONE || !is_button(gesture->source) ||
        (release && event->source != gesture->source)) {
        return false;
    }
    pvy_rebase(state, event->time);
    pvy_drag_to(state, event->pixel, event->time);
    if (release) {
        pvy_release_drag(state, event->time);
    }
    return true;
}

// Whether a pan has just been let go at this pixel, and its point is still catching up.
static bool pan_is_arriving(const pvy_controller_state *state, pvy_vec2 pixel) {
    pvy_vec2 left = state->lag.shift;
    pvy_vec2 seen;
    return hypot(left.x, left.y) > 1e-3 &&
           pvy_project(&state->camera, state->anchor, &seen) == PVY_OK &&
           hypot(seen.x + left.x - pixel.x, seen.y + left.y - pixel.y) < 2;
}

// A wheel has no press, so each turn takes a new hold. What is left of the zoom before it is kept.
static void hold_for_wheel(pvy_controller_state *state, pvy_action action, pvy_vec2 pixel) {
    if (action == PVY_ACTION_ZOOM && pan_is_arriving(state, pixel)) {
        state->coast = pvy_no_motion;
        return;
    }
    double zoom_left = action == PVY_ACTION_ZOOM ? state->lag.zoom : 0;
    pvy_halt(state);
    state->lag.zoom = zoom_left;
    pvy_choose_anchor(state, action, pixel);
    pvy_choose_spin_pivot(state, &state->camera);
}

// During a drag the wheel can only zoom, and does so toward the drag's anchor.
bool pvy_on_wheel_or_scroll(pvy_controller_state *state, const pvy_event *event) {
    bool wheel = event->kind == PVY_EVENT_WHEEL;
    bool dragging = state->gesture.action != PVY_ACTION_NONE;
    pvy_action action = pvy_action_of(state, wheel ? PVY_WHEEL : PVY_TRACKPAD, event->modifiers);
    bool zooms = action == PVY_ACTION_ZOOM;
    if (action == PVY_ACTION_NONE || (dragging && !zooms) ||
        (event->delta.y == 0 && (zooms || event->delta.x == 0))) {
        return false;
    }
    pvy_rebase(state, event->time);
    if (!dragging) {
        hold_for_wheel(state, action, event->pixel);
    }
    double per_notch = state->options.pixels_per_notch;
    pvy_vec2 pixels =
        wheel ? pvy_xy(event->delta.x * per_notch, event->delta.y * per_notch) : event->delta;
    // Scrolling forward or to the right moves a page down or to the left, and the model likewise.
    pvy_push(
        state,
        zooms ? pvy_zoom_motion(state, pixels.y / per_notch)
              : pvy_drag_motion(state, action, pvy_xy(-pixels.x, pixels.y), pvy_yaw_sense(state)),
        wheel);
    return true;
}
