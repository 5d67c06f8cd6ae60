#include "viewer/opening.h"

#include "base/unicode.h"
#include "viewer/frame_pacing.h"
#include "viewer/navigation.h"

// A program that saves a model often writes its side files just after.
static const double settling_seconds = 0.15;

static void show(viewer *state, loaded_model *loaded, bool keep_camera) {
    loaded_model *old = state->shown;
    state->shown = loaded;
    state->sphere.radius = -1;
    state->measured_count = 0;
    state->model_changed = state->needs_drawing = true;
    pacing_reset(state);
    navigation_meet_model(state, keep_camera);
    loaded_model_free(old);
    if (loaded && (state->switches[SHOW_BOUNDS] || state->switches[SHOW_INFO])) {
        viewer_need_sphere(state);
    }
}

// A file that fails to reload leaves its last good model up.
static void show_error(viewer *state, const char *cause) {
    state->error = (failure){0};
    record_failure(&state->error, "%s", cause);
    make_printable(state->error.message);
    state->needs_drawing = true;
    if (!state->reloading) {
        show(state, NULL, true);
    }
}

static void stop_job(viewer *state) {
    if (state->loading) {
        load_job_cancel(state->loading);
        state->loading = NULL;
    }
}

static void start_loading(viewer *state, bool reloading) {
    const char *path = playlist_path(&state->files);
    stop_job(state);
    state->reloading = reloading;
    state->reload_time = HUGE_VAL;
    state->loading_since = state->time;
    state->needs_drawing = true;
    if (!reloading) {
        state->error = (failure){0};
        watcher_clear(state->watch);
        watcher_add(state->watch, path);
    }
    state->loading = load_job_start(path, loading_for(state->chosen), state->wake);
    if (!state->loading) {
        show_error(state, "there is no memory or no thread to load it with");
    }
}

void open_paths(viewer *state, char *const *paths, size_t count) {
    playlist opened = {0};
    playlist_set(&opened, paths, count);
    if (playlist_path(&opened)) {
        text_list_free(&state->files.paths);
        state->files = opened;
        start_loading(state, false);
    } else if (count > 0) {
        viewer_notify(state, "There is no model in %s", paths[0]);
    }
}

void open_next(viewer *state, int way) {
    playlist_step(&state->files, way);
    if (state->files.paths.count > 1) {
        start_loading(state, false);
    } else if (state->files.paths.count == 1) {
        viewer_notify(state, "There is no other model to go to");
    }
}

bool cancel_loading(viewer *state) {
    bool was_loading = state->loading != NULL;
    if (was_loading) {
        stop_job(state);
        show_error(state, "loading was cancelled");
    }
    return was_loading;
}

static void report_warnings(viewer *state, const scene *model) {
    for (size_t i = 0; i < model->warnings.count; i++) {
        report(playlist_path(&state->files), "warning: %s", model->warnings.items[i]);
    }
    if (model->warnings.count > 0) {
        viewer_notify(state, "Warning: %s%s", model->warnings.items[0],
                      model->warnings.count > 1 ? " (I shows more)" : "");
    }
}

void finish_loading(viewer *state) {
    if (!state->loading) {
        return;
    }
    loaded_model *loaded = load_job_finish(state->loading);
    state->loading = NULL;
    for (size_t i = 0; i < loaded->side_paths.count; i++) {
        watcher_add(state->watch, loaded->side_paths.items[i]);
    }
    if (has_failed(&loaded->why)) {
        report(playlist_path(&state->files), "%s", loaded->why.message);
        show_error(state, loaded->why.message);
        loaded_model_free(loaded);
        return;
    }
    state->error = (failure){0};
    show(state, loaded, state->reloading || state->switches[LOCK_CAMERA]);
    report_warnings(state, &loaded->model);
}

void check_files(viewer *state) {
    if (state->loading && load_job_is_done(state->loading)) {
        finish_loading(state);
    }
    if (watcher_take_change(state->watch)) {
        state->reload_time = fmin(state->reload_time, state->time + settling_seconds);
    }
    if (state->time >= state->reload_time && !state->loading) {
        start_loading(state, state->shown != NULL);
    }
}
