#include "viewer/state.h"

#include "base/unicode.h"

#include <stdarg.h>
#include <stdio.h>

static const double notice_seconds = 3;

pvy_insets viewer_panels(const viewer *state) {
    double most = 0.6 * viewer_camera(state)->width;
    double left = state->switches[SHOW_INFO] ? INFO_PANEL_WIDTH * state->scale : 0;
    double right = state->switches[SHOW_HELP] ? HELP_PANEL_WIDTH * state->scale : 0;
    double squeeze = left + right > most ? most / (left + right) : 1;
    return (pvy_insets){.left = round(left * squeeze), .right = round(right * squeeze)};
}

pvy_vec2 viewer_middle(const viewer *state) {
    const pvy_camera *camera = viewer_camera(state);
    pvy_insets panels = viewer_panels(state);
    return pvy_xy((camera->width + panels.left - panels.right) / 2, camera->height / 2);
}

rgba8 viewer_background(const viewer *state) {
    return state->chosen->background.a ? state->chosen->background : (rgba8){38, 41, 46, 255};
}

void viewer_need_sphere(viewer *state) {
    const scene *model = &state->shown->model;
    if (state->sphere.radius < 0) {
        pvy_bounding_sphere(model->point_sets, model->instances.count, &state->sphere);
    }
}

void viewer_notify(viewer *state, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(state->notice, sizeof state->notice, format, arguments);
    va_end(arguments);
    make_printable(state->notice);
    state->notice_until = state->time + notice_seconds;
    state->needs_drawing = true;
}
