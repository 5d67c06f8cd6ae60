#include "clicks.h"

#include "pivotry/editing.h"

// A second button or finger cancels the click and starts none of its own. A second press of the
// same button means that its release was lost.
static void begin_click(pvy_controller_state *state, pvy_source source, const pvy_event *event) {
    const pvy_gesture *gesture = &state->gesture;
    bool alone = state->finger_count == 0 &&
                 (state->click.source == PVY_SOURCE_NONE || state->click.source == source) &&
                 (gesture->action == PVY_ACTION_NONE || gesture->source == source);
    pvy_click click = {alone ? source : PVY_SOURCE_NONE, false, {event->id, event->pixel}};
    state->click = click;
}

static bool is_of_click(const pvy_click *click, const pvy_event *event) {
    if (click->source == PVY_ONE_FINGER) {
        return (event->kind == PVY_EVENT_TOUCH_MOVE || event->kind == PVY_EVENT_TOUCH_UP) &&
               event->id == click->press.id;
    }
    return event->kind == PVY_EVENT_MOVE ||
           (event->kind == PVY_EVENT_RELEASE && event->source == click->source);
}

static bool interrupts(pvy_event_kind kind) {
    return kind == PVY_EVENT_WHEEL || kind == PVY_EVENT_SCROLL || kind == PVY_EVENT_CANCEL ||
           kind == PVY_EVENT_FOCUS_LOST;
}

void pvy_track_click(pvy_controller_state *state, const pvy_event *event) {
    pvy_click *click = &state->click;
    double threshold = state->options.drag_threshold;
    if (click->released || interrupts(event->kind) || threshold == 0) {
        click->source = PVY_SOURCE_NONE;
        click->released = false;
    }
    bool touches = event->kind == PVY_EVENT_TOUCH_DOWN;
    if (threshold > 0 &&
        (touches || (event->kind == PVY_EVENT_PRESS && pvy_is_button(event->source)))) {
        begin_click(state, touches ? PVY_ONE_FINGER : event->source, event);
    } else if (click->source != PVY_SOURCE_NONE && is_of_click(click, event)) {
        pvy_vec2 from = click->press.pixel;
        if (hypot(event->pixel.x - from.x, event->pixel.y - from.y) > threshold) {
            click->source = PVY_SOURCE_NONE;
        } else {
            click->released = event->kind == PVY_EVENT_RELEASE || event->kind == PVY_EVENT_TOUCH_UP;
        }
    }
}

pvy_source pvy_controller_click(const pvy_controller *controller, pvy_vec2 *pixel) {
    const pvy_click *click = &controller->state.click;
    if (click->released && pixel) {
        *pixel = click->press.pixel;
    }
    return click->released ? click->source : PVY_SOURCE_NONE;
}
