// pivotry-view: the window that `pivotry FILE` opens.
#include "app/camera_file.h"
#include "app/opening.h"
#include "base/path.h"
#include "base/printable.h"
#include "viewer/gl/painter.h"
#include "viewer/viewer.h"
#include "viewer/window.h"

#include <stdio.h>

static const rgba8 default_background = {38, 41, 46, 255};

static void run_events(viewer *state, window *shown, painter *paint) {
    rgba8 background = state->chosen->background.a ? state->chosen->background : default_background;
    viewer_handle(state, &(window_event){.kind = EVENT_RESIZE, .pixel = window_size(shown)});
    while (!state->quitting) {
        window_event event;
        if (window_next_event(shown, !state->needs_drawing, &event)) {
            viewer_handle(state, &event);
        } else {
            painter_draw(paint, &state->camera, background);
            window_present(shown);
            state->needs_drawing = false;
        }
    }
}

static bool show(viewer *state, failure *why) {
    char title[512];
    snprintf(title, sizeof title, "%s - pivotry", path_name(state->chosen->files[0]));
    make_printable(title);
    window *shown = window_open(title, (int)state->camera.width, (int)state->camera.height, why);
    if (!shown) {
        return false;
    }
    painter paint;
    bool ready = painter_create(&paint, why) && painter_set_scene(&paint, &state->model, why);
    if (ready) {
        run_events(state, shown, &paint);
    }
    painter_free(&paint);
    window_close(shown);
    return ready;
}

int main(int count, char **arguments) {
    options chosen;
    exit_status status = EXIT_DONE;
    if (!read_options(count, arguments, &chosen, &status)) {
        return (int)status;
    }
    if (chosen.command != COMMAND_VIEW) {
        report(NULL, "pivotry-view only opens the window; the other commands are pivotry's");
        return EXIT_BAD_CALL;
    }
    status = complete_options(&chosen);
    if (status != EXIT_DONE) {
        return (int)status;
    }
    viewer state = {.chosen = &chosen};
    if (!open_model(&chosen, chosen.files[0], &state.model, &state.camera)) {
        return EXIT_BAD_FILE;
    }
    window_catch_signals();
    failure why = {0};
    if (!show(&state, &why)) {
        report(NULL, "%s", why.message);
    } else if (chosen.save_camera && !write_camera(&state.camera, chosen.save_camera, &why)) {
        report(chosen.save_camera, "%s", why.message);
    }
    scene_free(&state.model);
    return has_failed(&why) ? EXIT_BAD_FILE : EXIT_DONE;
}
