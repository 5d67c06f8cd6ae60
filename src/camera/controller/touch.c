// One finger does what it is bound to. Two pan, pinch and twist at once, and further fingers are
// tracked but have no effect. Whenever the first two change, the gesture chooses a new anchor, so
// nothing jumps.
#include "anchors.h"
#include "drags.h"
#include "handlers.h"
#include "limits.h"
#include "motion.h"
#include "timeline.h"

#include <string.h>

// Closer together than this many pixels, two fingers give no reliable spread or direction.
static const double pvy_least_finger_gap = 2;

static size_t find_finger(const pvy_controller_state *state, int64_t id) {
    size_t index = 0;
    while (index < state->finger_count && state->fingers[index].id != id) {
        index++;
    }
    return index;
}

static pvy_vec2 middle_of(const pvy_controller_state *state) {
    pvy_vec2 a = state->fingers[0].pixel;
    pvy_vec2 b = state->fingers[state->finger_count > 1 ? 1 : 0].pixel;
    return pvy_xy((a.x + b.x) / 2, (a.y + b.y) / 2);
}

static pvy_vec2 gap_of(const pvy_controller_state *state) {
    const pvy_finger *fingers = state->fingers;
    return state->finger_count > 1 ? pvy_xy(fingers[1].pixel.x - fingers[0].pixel.x,
                                            fingers[1].pixel.y - fingers[0].pixel.y)
                                   : pvy_xy(0, 0);
}

// The finger that stays after a pinch goes on panning: an orbit then would come as a surprise.
static void restart_pinch(pvy_controller_state *state) {
    pvy_begin_drag(state, PVY_ONE_FINGER, state->options.fly ? PVY_ACTION_PAN : PVY_ACTION_ZOOM,
                   middle_of(state));
    state->gesture.action = PVY_ACTION_PAN;
}

bool pvy_on_touch_down(pvy_controller_state *state, const pvy_event *event) {
    bool mouse_busy =
        state->gesture.action != PVY_ACTION_NONE && state->gesture.source != PVY_ONE_FINGER;
    size_t index = find_finger(state, event->id);
    if (mouse_busy || index == PVY_MOST_FINGERS) {
        return false;
    }
    pvy_rebase(state, event->time);
    pvy_finger finger = {event->id, event->pixel};
    state->fingers[index] = finger;
    state->finger_count += index == state->finger_count ? 1 : 0;
    pvy_action action = pvy_action_of(state, PVY_ONE_FINGER, event->modifiers);
    if (state->finger_count > 1 && index < 2) {
        restart_pinch(state);
    } else if (state->finger_count == 1 && action != PVY_ACTION_NONE) {
        pvy_begin_drag(state, PVY_ONE_FINGER, action, event->pixel);
    }
    return true;
}

// A turntable cannot roll, so there a twist turns the ground under the fingers, as on a map.
static void pinch_and_twist(pvy_controller_state *state, pvy_vec2 before, pvy_vec2 after) {
    double spreads[2] = {hypot(before.x, before.y), hypot(after.x, after.y)};
    if (fmin(spreads[0], spreads[1]) < pvy_least_finger_gap) {
        return;
    }
    pvy_motion motion = pvy_no_motion;
    motion.zoom = log(spreads[0] / spreads[1]);
    double clockwise =
        atan2(before.x * after.y - before.y * after.x, before.x * after.x + before.y * after.y);
    clockwise = state->options.bindings.no_twist ? 0 : clockwise;
    if (pvy_style_in_use(state) == PVY_ORBIT_FREE) {
        motion.roll = clockwise;
    } else {
        bool from_below = pvy_dot(pvy_forward(&state->camera), state->camera.world_up) > 1e-9;
        motion.yaw = from_below ? -clockwise : clockwise;
    }
    pvy_keep_anchor_ahead(state);
    pvy_push(state, motion, false);
}

bool pvy_on_touch_move_or_up(pvy_controller_state *state, const pvy_event *event) {
    size_t index = find_finger(state, event->id);
    if (index == state->finger_count) {
        return false;
    }
    pvy_rebase(state, event->time);
    pvy_vec2 gap = gap_of(state);
    state->fingers[index].pixel = event->pixel;
    if (state->gesture.action != PVY_ACTION_NONE) {
        pinch_and_twist(state, gap, gap_of(state));
        pvy_drag_to(state, middle_of(state), event->time);
    }
    if (event->kind == PVY_EVENT_TOUCH_MOVE) {
        return true;
    }
    state->finger_count--;
    memmove(&state->fingers[index], &state->fingers[index + 1],
            (state->finger_count - index) * sizeof(pvy_finger));
    if (state->finger_count == 0) {
        pvy_release_drag(state, event->time);
    } else if (index < 2) {
        restart_pinch(state);
    }
    return true;
}
