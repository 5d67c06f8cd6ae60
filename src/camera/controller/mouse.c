#include "anchors.h"
#include "clicks.h"
#include "drags.h"
#include "handlers.h"
#include "motion.h"
#include "pivots.h"
#include "timeline.h"

static const double pvy_scroll_pause = 0.3; // A pause of this many seconds ends a series.

// A second button is ignored. The same button again means that its release was lost.
bool pvy_on_press(pvy_controller_state *state, const pvy_event *event) {
    pvy_action action = pvy_action_of(state, event->source, event->modifiers);
    bool busy = state->gesture.action != PVY_ACTION_NONE && state->gesture.source != event->source;
    if (!pvy_is_button(event->source) || action == PVY_ACTION_NONE || busy) {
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
    if (gesture->action == PVY_ACTION_NONE || !pvy_is_button(gesture->source) ||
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

// Whether the anchor will be within `reach` of the pixel once damping has finished a pan.
static bool anchor_is_near(const pvy_controller_state *state, pvy_vec2 pixel, double reach) {
    pvy_vec2 left = state->lag.shift;
    pvy_vec2 seen;
    return state->anchor_kind != PVY_ANCHOR_EYE &&
           pvy_project(&state->camera, state->anchor, &seen) == PVY_OK &&
           hypot(seen.x + left.x - pixel.x, seen.y + left.y - pixel.y) < reach;
}

// Whether a pan has just been released at this pixel, and its anchor is still catching up.
static bool pan_is_arriving(const pvy_controller_state *state, pvy_vec2 pixel) {
    return hypot(state->lag.shift.x, state->lag.shift.y) > 1e-3 && anchor_is_near(state, pixel, 2);
}

// A wheel has no press, so a series of wheel events keeps one anchor as a drag does. Scrolling
// there and back therefore restores the view. A zoom chooses a new anchor when the pointer moves,
// and keeps its remaining damped motion.
static void choose_scroll_anchor(pvy_controller_state *state, pvy_action action, pvy_vec2 pixel) {
    bool zooms = action == PVY_ACTION_ZOOM;
    bool goes_on =
        action == state->scroll.action && state->time - state->scroll.time < pvy_scroll_pause;
    if (zooms && pan_is_arriving(state, pixel)) {
        state->coast = pvy_no_motion;
    } else if (!goes_on || (zooms && !anchor_is_near(state, pixel, 0.01))) {
        double zoom_left = zooms ? state->lag.zoom : 0;
        pvy_halt(state);
        state->lag.zoom = zoom_left;
        pvy_choose_anchor(state, action, pixel);
        state->scroll.action = action;
        state->scroll.yaw_sense = pvy_yaw_sense(state);
    } else if (zooms) {
        pvy_keep_anchor_ahead(state);
    }
    state->scroll.time = state->time;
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
        choose_scroll_anchor(state, action, event->pixel);
    } else if (!state->gesture.holding) {
        pvy_grab_anchor(state);
    }
    double per_notch = state->options.pixels_per_notch;
    pvy_vec2 pixels =
        wheel ? pvy_xy(event->delta.x * per_notch, event->delta.y * per_notch) : event->delta;
    // Scrolling forward or to the right moves a page down or to the left, and the model likewise.
    pvy_push(state,
             zooms ? pvy_zoom_motion(state, pixels.y / per_notch)
                   : pvy_drag_motion(state, action, pvy_xy(-pixels.x, pixels.y),
                                     state->scroll.yaw_sense),
             // No damping under a rate, which is aimed from where this motion ends.
             wheel && !state->steering.active);
    pvy_choose_spin_pivot(state, &state->camera);
    return true;
}
