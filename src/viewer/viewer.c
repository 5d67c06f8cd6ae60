#include "viewer/viewer.h"

static const double move_seconds = 0.3;

bool viewer_start(viewer *state, const options *chosen, const scene *model,
                  const pvy_camera *camera, failure *why) {
    *state = (viewer){.needs_drawing = true};
    if (!picker_create(&state->finder, model)) {
        return out_of_memory(why);
    }
    pvy_controller_options controls = pvy_default_controller_options();
    controls.pick = pick_depth;
    controls.pick_context = &state->finder;
    controls.bindings = pvy_preset_bindings(chosen->controls);
    controls.orbit_style = chosen->orbit_style;
    controls.fit_kind = chosen->fit;
    controls.fit = chosen->fit_options;
    pvy_controller *controller = &state->controller;
    bool started = pvy_controller_init(controller, camera, &controls) == PVY_OK &&
                   pvy_controller_set_points(controller, model->point_sets,
                                             model->instances.count) == PVY_OK &&
                   (chosen->camera.has_pose || pvy_controller_fit(controller, 0, 0) == PVY_OK);
    return started || FAIL(why, "the camera cannot be used with this model");
}

void viewer_free(viewer *state) {
    picker_free(&state->finder);
}

static pvy_status toggle_flying(pvy_controller *controller, double time) {
    pvy_controller_options controls = pvy_controller_get_options(controller);
    controls.fly = !controls.fly;
    return pvy_controller_set_options(controller, time, &controls);
}

// The keys that the controller has no use for.
static pvy_status handle_key(pvy_controller *controller, pvy_event key) {
    switch (key.id) {
    case 'f':
        return pvy_controller_fit(controller, key.time, move_seconds);
    case KEY_TAB:
        return key.modifiers ? PVY_IGNORED : toggle_flying(controller, key.time);
    case KEY_ESCAPE:
        return pvy_controller_event(controller,
                                    pvy_make_event(PVY_EVENT_CANCEL, key.time, key.pixel));
    default:
        return PVY_IGNORED;
    }
}

static bool handle_input(pvy_controller *controller, const window_event *event) {
    pvy_status status = pvy_controller_event(controller, event->input);
    if (status == PVY_IGNORED && event->input.kind == PVY_EVENT_KEY_DOWN && !event->repeated) {
        status = handle_key(controller, event->input);
    }
    return status == PVY_OK;
}

void viewer_handle(viewer *state, const window_event *event) {
    if (event->kind == EVENT_RESIZE) {
        pvy_controller_set_viewport(&state->controller, event->input.time, event->size.x,
                                    event->size.y);
    }
    state->quitting |= event->kind == EVENT_QUIT;
    state->needs_drawing |= event->kind != EVENT_INPUT || handle_input(&state->controller, event);
}

const pvy_camera *viewer_next_frame(viewer *state, double time) {
    state->needs_drawing = pvy_controller_update(&state->controller, time);
    return pvy_controller_camera(&state->controller);
}
