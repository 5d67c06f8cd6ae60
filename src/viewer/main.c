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

static void run_events(viewer *state, window *shown, painter *paint, rgba8 background) {
    viewer_handle(state, &(window_event){.kind = EVENT_RESIZE, .size = window_size(shown)});
    while (!state->quitting) {
        window_event event;
        if (window_next_event(shown, !state->needs_drawing, &event)) {
            viewer_handle(state, &event);
        } else {
            painter_draw(paint, viewer_next_frame(state, window_time()), background);
            window_present(shown);
        }
    }
}

// Leaves in `camera` where the camera was, or was going, when the window closed.
static bool show(const options *chosen, const scene *model, pvy_camera *camera, failure *why) {
    char title[512];
    snprintf(title, sizeof title, "%s - pivotry", path_name(chosen->files[0]));
    make_printable(title);
    window *shown = window_open(title, (int)camera->width, (int)camera->height, why);
    if (!shown) {
        return false;
    }
    viewer state = {0};
    painter paint;
    bool ready = painter_create(&paint, why) && painter_set_scene(&paint, model, why) &&
                 viewer_start(&state, chosen, model, camera, why);
    if (ready) {
        run_events(&state, shown, &paint,
                   chosen->background.a ? chosen->background : default_background);
        *camera = pvy_controller_destination(&state.controller);
    }
    viewer_free(&state);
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
    scene model;
    pvy_camera camera;
    if (!open_model(&chosen, chosen.files[0], &model, &camera)) {
        return EXIT_BAD_FILE;
    }
    window_catch_signals();
    failure why = {0};
    if (!show(&chosen, &model, &camera, &why)) {
        report(NULL, "%s", why.message);
    } else if (chosen.save_camera && !write_camera(&camera, chosen.save_camera, &why)) {
        report(chosen.save_camera, "%s", why.message);
    }
    scene_free(&model);
    return has_failed(&why) ? EXIT_BAD_FILE : EXIT_DONE;
}
