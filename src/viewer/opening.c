#include "viewer/opening.h"

#include "base/unicode.h"
#include "viewer/appearance.h"
#include "viewer/auto_framing.h"
#include "viewer/frame_pacing.h"
#include "viewer/navigation.h"
#include "viewer/part_tree.h"
#include "viewer/playback.h"
#include "viewer/selection.h"

// A program that saves a model often writes its side files just after.
static const double settling_seconds = 0.15;

static void show(viewer *state, loaded_model *loaded, bool keep_camera) {
    loaded_model *old = state->shown;
    state->shown = loaded;
    state->measuring = (measure_tool){0};
    state->cutting = (section_tool){.settle_time = HUGE_VAL};
    state->model_changed = true;
    bool reloaded = state->reloading && old && loaded;
    if (old && !reloaded) { // What was said of the last model may be untrue of this one.
        state->notice[0] = '\0';
    }
    pacing_reset(state);
    part_tree_reset(state, reloaded && have_same_parts(&old->model.scene, &loaded->model.scene));
    if (reloaded) {
        selection_carry_over(state, &old->model.scene);
        appearance_carry_over(state, &old->model.scene);
        playback_carry_over(state, &old->model.scene);
        loaded->model.scene.section = old->model.scene.section;
        viewer_evaluate(state, true);
    } else {
        playback_start(state);
        viewer_note_new_pose(state);
    }
    bool opened = loaded && !reloaded;
    if (opened) {
        auto_framing_meet_model(state);
    }
    navigation_meet_model(state, keep_camera);
    if (opened) {
        auto_framing_advise(state);
    }
    loaded_model_free(old);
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
    char *const *paths = &state->files.paths.items[state->files.current];
    size_t count = playlist_shown_count(&state->files);
    stop_job(state);
    state->reloading = reloading;
    state->reload_time = HUGE_VAL;
    state->loading_since = state->time;
    state->needs_drawing = true;
    if (!reloading) {
        state->error = (failure){0};
        watcher_clear(state->watch);
        for (size_t i = 0; i < count; i++) {
            watcher_add(state->watch, paths[i]);
        }
    }
    state->loading = load_job_start(paths, count, state->chosen->loading, &state->chosen->scene,
                                    state->switches[IGNORE_OUTLIERS], state->wake);
    if (!state->loading) {
        show_error(state, "there is no memory or no thread to load it with");
    }
}

void open_paths(viewer *state, char *const *paths, size_t count) {
    playlist opened = {0};
    (state->chosen->loading.together ? playlist_set_together : playlist_set)(&opened, paths, count);
    if (playlist_path(&opened)) {
        text_list_free(&state->files.paths);
        state->files = opened;
        start_loading(state, false);
    } else if (count > 0) {
        viewer_notify(state, "There is no model in %s", paths[0]);
    }
}

void open_next(viewer *state, int way) {
    if (state->files.together) {
        viewer_notify(state, "All the files are in this one scene");
        return;
    }
    playlist_step(&state->files, way);
    if (state->files.paths.count > 1) {
        start_loading(state, false);
    } else if (state->files.paths.count == 1) {
        viewer_notify(state, "There is no other model to go to");
    }
}

void open_chooser(viewer *state) {
    if (state->choosing) {
        viewer_notify(state, "The file chooser is already open");
        return;
    }
    state->choosing = chooser_open(playlist_path(&state->files), state->wake);
    if (!state->choosing) {
        viewer_notify(state, "There is no thread to run the file chooser with");
    }
}

static void check_chooser(viewer *state) {
    const chooser_answer *answer = state->choosing ? chooser_get_answer(state->choosing) : NULL;
    if (!answer) {
        return;
    }
    if (answer->problem) {
        viewer_notify(state, "%s", answer->problem);
    } else if (answer->paths.count > 0) {
        open_paths(state, answer->paths.items, answer->paths.count);
    }
    chooser_free(state->choosing);
    state->choosing = NULL;
}

bool cancel_loading(viewer *state) {
    bool was_loading = state->loading != NULL;
    if (was_loading) {
        stop_job(state);
        show_error(state, "loading was cancelled");
    }
    return was_loading;
}

// In a scene of several files, a message names its own file.
static const char *message_subject(const viewer *state) {
    return state->files.together ? NULL : playlist_path(&state->files);
}

static void report_warnings(viewer *state, const struct asset *asset) {
    for (size_t i = 0; i < asset->warnings.count; i++) {
        report(message_subject(state), "warning: %s", asset->warnings.items[i]);
    }
    if (asset->warnings.count > 0) {
        viewer_notify(state, "Warning: %s%s", asset->warnings.items[0],
                      asset->warnings.count > 1 ? " (I shows more)" : "");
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
    for (size_t i = 0; i < loaded->files_read.files.count; i++) {
        if (!file_set_add(&state->files_read, loaded->files_read.files.items[i])) {
            out_of_memory(&loaded->why);
        }
    }
    file_set_sort(&state->files_read);
    if (has_failed(&loaded->why)) {
        report(message_subject(state), "%s", loaded->why.message);
        show_error(state, loaded->why.message);
        loaded_model_free(loaded);
        return;
    }
    state->error = (failure){0};
    show(state, loaded, state->reloading || state->switches[LOCK_CAMERA]);
    report_warnings(state, &loaded->model.scene.asset);
}

void check_files(viewer *state) {
    check_chooser(state);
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
