// pivotry-view: the window that `pivotry FILE` opens.
#include "base/streams.h"
#include "base/unicode.h"
#include "formats/camera_file.h"
#include "viewer/appearance.h"
#include "viewer/frame_pacing.h"
#include "viewer/gl/overlay_painter.h"
#include "viewer/gl/painter.h"
#include "viewer/opening.h"
#include "viewer/options_file.h"
#include "viewer/overlay/overlay.h"
#include "viewer/sdl/window.h"
#include "viewer/sharing.h"
#include "viewer/viewer.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// All that it takes to put the viewer's state on a screen.
typedef struct display {
    window *shown;
    canvas target;
    painter paint;
    overlay_painter top;
    overlay_geometry overlay;
} display;

static void make_title(const viewer *state, char title[TITLE_SIZE]) {
    playlist_title name = playlist_name(&state->files);
    snprintf(title, TITLE_SIZE, "%.*s%spivotry", NAME_MAX, name.text, name.text[0] ? " - " : "");
}

static void update_painter(viewer *state, painter *paint) {
    failure why = {0};
    const loaded_model *shown = state->shown;
    if (state->model_changed ? !painter_set_list(paint, shown ? viewer_drawn(state) : NULL, &why)
                             : state->pose_changed && shown &&
                                   !painter_update_list(paint, viewer_drawn(state), &why)) {
        viewer_notify(state, "%s", why.message);
    }
    lod_job *lod = shown ? shown->lod : NULL;
    if (lod && state->pose_changed) {
        lod_note_list(lod, viewer_drawn(state));
    }
    state->model_changed = state->pose_changed = false;
    painter_offer_lod(paint, lod_meshes(lod), lod_proxy(lod));
}

typedef struct whole_frame {
    const viewer *state;
    frame_progress progress;
} whole_frame;

static bool goes_on(void *context, double done) {
    whole_frame *frame = context;
    return pacing_goes_on(frame->state, &frame->progress, window_time(), done, window_is_wanted());
}

// False if the frame was given up.
static bool paint_model(viewer *state, display *screen, const pvy_camera *camera) {
    whole_frame frame = {.state = state};
    paint_settings settings = {
        appearance_settings(state),   viewer_scene(state)->inherited,           MARK_SELECTED,
        state->switches[SHOW_FAULTS], screen->target.is_draft ? NULL : goes_on, &frame};
    failure why = {0};
    if (!painter_draw(&screen->paint, camera, &screen->target, &settings, &why)) {
        report(NULL, "%s", why.message);
        viewer_notify(state, "%s", why.message);
    }
    if (frame.progress.estimate > 0) {
        pacing_note_unfinished_frame(state, &frame.progress);
    }
    return frame.progress.estimate == 0;
}

static void draw_frame(viewer *state, display *screen) {
    update_painter(state, &screen->paint); // A new model's upload is no part of a frame's time.
    double start = window_time();
    pvy_camera camera = viewer_next_frame(state, start);
    bool is_draft = pacing_wants_draft(state, &camera);
    bool awaits_lod = is_draft && pacing_awaits_lod(state); // Before the LOD is looked for.
    update_painter(state, &screen->paint);
    canvas_begin(&screen->target, (int)camera.width, (int)camera.height, viewer_background(state),
                 is_draft);
    if (state->shown && !awaits_lod && !paint_model(state, screen, &camera)) {
        return;
    }
    build_overlay(&screen->overlay, state, &camera);
    overlay_painter_draw(&screen->top, &screen->overlay, &screen->target);
    canvas_finish(&screen->target);
    if (!screen->target.is_draft) {
        pacing_note_whole_frame(state, window_time() - start);
    }
    picture image = {0};
    if (state->wants_screenshot && canvas_read(&screen->target, &image)) {
        save_screenshot(state, &image);
    }
    state->wants_screenshot = false;
    free(image.pixels);
    window_present(screen->shown);
}

static void do_window_requests(viewer *state, window *shown) {
    char title[TITLE_SIZE];
    make_title(state, title);
    window_set_title(shown, title);
    if (state->wants_full_screen_toggled) {
        window_toggle_full_screen(shown);
    }
    if (state->wants_copied) {
        window_copy_text(state->wants_copied);
    }
    free(state->wants_copied);
    state->wants_copied = NULL;
    state->wants_full_screen_toggled = false;
}

// A frame is drawn only when no event is waiting, so a slow one never lets input pile up.
static void run_events(viewer *state, display *screen) {
    window_event event = window_size_event(screen->shown);
    viewer_handle(state, &event);
    event = window_layout_event();
    viewer_handle(state, &event);
    while (!state->quitting) {
        bool happened =
            window_next_event(screen->shown, viewer_patience(state, window_time()), &event);
        viewer_handle(state, &event);
        if (!happened && state->needs_drawing) {
            do_window_requests(state, screen->shown);
            draw_frame(state, screen);
        }
    }
}

static bool show(viewer *state, bool has_size, failure *why) {
    char title[TITLE_SIZE];
    make_title(state, title);
    display screen = {.shown = window_open(title, state->chosen->framing.camera.width,
                                           state->chosen->framing.camera.height, why)};
    if (!screen.shown) {
        return false;
    }
    if (has_size) {
        window_count_in_pixels(screen.shown);
    }
    screen.target = canvas_create(GL_SRGB8_ALPHA8);
    screen.overlay.letters = font_open();
    bool ready = painter_create(&screen.paint, why) && overlay_painter_create(&screen.top, why);
    if (ready) {
        run_events(state, &screen);
    }
    overlay_geometry_free(&screen.overlay);
    overlay_painter_free(&screen.top);
    painter_free(&screen.paint);
    canvas_free(&screen.target);
    window_close(screen.shown);
    return ready;
}

// A mistyped name is better answered in the terminal than by a window.
static bool some_path_exists(const options *chosen) {
    for (int i = 0; i < chosen->file_count; i++) {
        if (access(chosen->files[i], F_OK) == 0) {
            return true;
        }
    }
    if (chosen->file_count > 0) {
        report(chosen->files[chosen->file_count - 1], "%s", strerror(errno));
    }
    return chosen->file_count == 0;
}

// The camera file that it started from is not among them: saving there is how a view is kept.
static bool list_inputs(viewer *state) {
    char options_path[PATH_MAX];
    bool listed =
        list_named_inputs(state->chosen, &state->files_read) &&
        (!find_options_file(options_path) || file_set_add_path(&state->files_read, options_path));
    for (size_t i = 0; listed && i < state->files.paths.count; i++) {
        listed = file_set_add_path(&state->files_read, state->files.paths.items[i]);
    }
    return listed;
}

// It is the camera that the view was going to. With no model there is none, and the file is left.
static bool save_camera(viewer *state, const char *path, failure *why) {
    if (!state->has_camera) {
        finish_loading(state);
    }
    pvy_camera camera = pvy_controller_destination(&state->controller);
    if (!list_inputs(state)) {
        return out_of_memory(why);
    }
    return state->has_camera ? write_camera(&camera, path, &state->files_read, why)
                             : FAIL(why, "is not written, since no model was shown");
}

static exit_status run(const options *chosen, bool has_size, const failure *bad_default) {
    window_catch_signals();
    viewer state;
    failure why = {0};
    viewer_start(&state, chosen, window_wake);
    if (has_failed(bad_default)) { // A window from a file manager has no terminal.
        state.bad_default = *bad_default;
        make_printable(state.bad_default.message);
        viewer_notify(&state, "%s", bad_default->message);
    }
    if (!show(&state, has_size, &why)) {
        report(NULL, "%s", why.message);
    } else if (chosen->save_camera && !save_camera(&state, chosen->save_camera, &why)) {
        report(chosen->save_camera, "%s", why.message);
    }
    viewer_free(&state);
    return has_failed(&why) ? EXIT_BAD_FILE : EXIT_DONE;
}

int main(int count, char **arguments) {
    reserve_standard_streams();
    options chosen;
    exit_status status = EXIT_DONE;
    if (!read_options(count, arguments, &chosen, &status)) {
        return (int)status;
    }
    if (chosen.command != COMMAND_VIEW) {
        report(NULL, "pivotry-view only opens the window; the other commands are pivotry's");
        return EXIT_BAD_CALL;
    }
    failure bad_default = {0};
    read_options_file(&chosen, &bad_default);
    bool has_size = chosen.framing.camera.width > 0 || chosen.camera_source;
    status = complete_options(&chosen);
    if (status == EXIT_DONE) {
        status = some_path_exists(&chosen) ? run(&chosen, has_size, &bad_default) : EXIT_BAD_FILE;
    }
    // A cancelled load may still be running, in libraries that exit would take apart under it.
    _exit((int)status);
}
