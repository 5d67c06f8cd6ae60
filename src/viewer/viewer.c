#include "viewer/viewer.h"

#include "pivotry/lens.h"
#include "viewer/commands.h"
#include "viewer/frame_pacing.h"
#include "viewer/gamepad.h"
#include "viewer/inspect/checking.h"
#include "viewer/inspect/measuring.h"
#include "viewer/inspect/section_controls.h"
#include "viewer/inspect/sectioning.h"
#include "viewer/navigation.h"
#include "viewer/opening.h"
#include "viewer/part_tree.h"
#include "viewer/playback.h"
#include "viewer/pointer.h"

#include <stdlib.h>

static const double progress_interval = 0.1; // Seconds between frames while a file loads.

void viewer_start(viewer *state, const options *chosen, wake_function *wake) {
    *state = (viewer){.chosen = chosen,
                      .look = chosen->rendering.look,
                      .wake = wake,
                      .scale = 1,
                      .flight_keys = {"W A S D Q E"},
                      .watch = watcher_create(wake),
                      .reload_time = HUGE_VAL,
                      .cutting = {.settle_time = HUGE_VAL},
                      .switches = {[SHOW_AXES] = true,
                                   [SHOW_SHADOW] = chosen->framing.has_shadow,
                                   [IGNORE_OUTLIERS] = chosen->framing.ignores_outliers},
                      .needs_drawing = true};
    pvy_camera camera = pvy_default_camera();
    pvy_set_viewport(&camera, chosen->framing.camera.width, chosen->framing.camera.height);
    navigation_start(state, &camera);
    pacing_reset(state);
    open_paths(state, chosen->files, (size_t)chosen->file_count);
}

void viewer_free(viewer *state) {
    cancel_loading(state);
    chooser_free(state->choosing);
    watcher_free(state->watch);
    loaded_model_free(state->shown);
    part_tree_free(&state->tree);
    text_list_free(&state->files.paths);
    file_set_free(&state->files_read);
    free(state->wants_copied);
}

// Flight goes by where a key is, whatever is written on it.
static pvy_event for_controller(const window_event *event) {
    pvy_event given = event->input;
    if (given.kind == PVY_EVENT_KEY_DOWN || given.kind == PVY_EVENT_KEY_UP) {
        given.id = event->key_position;
    }
    return given;
}

// In flight the controller has first call on keys, but not on those with Control.
static bool handle_input(viewer *state, const window_event *event) {
    bool key = event->input.kind == PVY_EVENT_KEY_DOWN;
    bool with_control = key && (event->input.modifiers & PVY_CONTROL);
    if (event->input.kind == PVY_EVENT_FOCUS_LOST) { // The sticks' return would go unheard.
        state->gamepad = (gamepad_axes){0};
    }
    if (section_controls_take_input(state, &event->input)) {
        return true;
    }
    if (event->input.kind == PVY_EVENT_MOVE) {
        state->measuring.pointer = event->input.pixel;
        state->measuring.pointer_moved = state->switches[MEASURE];
    } else if (!key && event->input.kind != PVY_EVENT_KEY_UP) {
        sectioning_settle(state);
    }
    if (part_tree_take_input(state, event) || take_press(state, event)) {
        return true;
    }
    if (!with_control) {
        bool used = pvy_controller_event(&state->controller, for_controller(event)) == PVY_OK;
        if (take_click(state, event->input.modifiers) || used) {
            return true;
        }
    }
    return key && run_key(state, event->input, event->repeated);
}

static double settle_time(const viewer *state) {
    return state->cutting.drag == DRAGS_NOTHING ? state->cutting.settle_time : HUGE_VAL;
}

void viewer_handle(viewer *state, const window_event *event) {
    state->time = fmax(state->time, event->input.time);
    state->pick_work = 0;
    bool changed = true;
    if (event->kind == EVENT_INPUT) {
        changed = handle_input(state, event);
    } else if (event->kind == EVENT_RESIZE) {
        state->scale = event->scale;
        navigation_resize(state, event->size);
    } else if (event->kind == EVENT_LAYOUT) {
        state->flight_keys = event->flight_keys;
    } else if (event->kind == EVENT_GAMEPAD) {
        state->gamepad = event->axes;
        gamepad_steer(state);
        changed = pvy_controller_update(&state->controller, state->time);
    } else if (event->kind == EVENT_DROP) {
        open_paths(state, event->paths->items, event->paths->count);
    } else if (event->kind == EVENT_WAKE) {
        changed = state->loading != NULL;
        measuring_hover(state);
    }
    if (state->notice[0] && state->time >= state->notice_until) {
        state->notice[0] = '\0';
        changed = true;
    }
    state->quitting |= event->kind == EVENT_QUIT;
    state->needs_drawing |= changed || state->time >= state->pacing.refine_time;
    if (event->kind == EVENT_WAKE && state->time >= settle_time(state)) {
        sectioning_settle(state);
    }
    check_files(state);
    checking_update(state);
}

double viewer_patience(const viewer *state, double now) {
    double until = state->loading ? now + progress_interval : state->reload_time;
    until = fmin(until, fmin(state->pacing.refine_time, settle_time(state)));
    until = state->notice[0] ? fmin(until, state->notice_until) : until;
    return state->needs_drawing || state->measuring.pointer_moved ? 0 : fmax(until - now, 0);
}

pvy_camera viewer_next_frame(viewer *state, double time) {
    state->time = fmax(state->time, time);
    state->pick_work = 0;
    gamepad_steer(state);
    playback_advance(state);
    sectioning_preview(state);
    pvy_camera camera = navigation_frame(state);
    state->needs_drawing |= state->playing;
    return camera;
}
