#include "viewer/state.h"

#include "base/unicode.h"
#include "render/look.h"

#include <stdarg.h>
#include <stdio.h>

static const double notice_seconds = 3;

bool viewer_has_room_for_help(const viewer *state, bool with_left_panel) {
    double needed = (with_left_panel ? LEFT_PANEL_WIDTH : 0) + LEAST_VIEW_WIDTH + HELP_PANEL_WIDTH;
    return viewer_camera(state)->width >= needed * state->scale;
}

pvy_insets viewer_panels(const viewer *state) {
    bool has_left = state->switches[SHOW_INFO] || state->switches[SHOW_PARTS];
    bool has_right = state->switches[SHOW_HELP] && viewer_has_room_for_help(state, has_left);
    double left = fmin(LEFT_PANEL_WIDTH * state->scale, 0.6 * viewer_camera(state)->width);
    return (pvy_insets){.left = has_left ? round(left) : 0,
                        .right = has_right ? round(HELP_PANEL_WIDTH * state->scale) : 0};
}

area viewer_free_area(const viewer *state) {
    pvy_insets panels = viewer_panels(state);
    const pvy_camera *camera = viewer_camera(state);
    return (area){panels.left, 0, camera->width - panels.left - panels.right, camera->height};
}

pvy_vec2 viewer_middle(const viewer *state) {
    area place = viewer_free_area(state);
    return pvy_xy(place.x + place.width / 2, place.height / 2);
}

rgba8 viewer_background(const viewer *state) {
    return state->chosen->rendering.background.a ? state->chosen->rendering.background
                                                 : (rgba8){38, 41, 46, 255};
}

void viewer_need_sphere(viewer *state) {
    if (state->shown && state->sphere.radius < 0 &&
        (state->switches[SHOW_BOUNDS] || state->switches[SHOW_INFO])) {
        const draw_list *drawn = &state->shown->model.drawn;
        state->sphere.radius = 0;
        pvy_bounding_sphere(drawn->point_sets, drawn->instances.count, &state->sphere);
    }
}

bool viewer_pick(const viewer *state, const pvy_camera *camera, pvy_vec2 pixel, pick_hit *hit) {
    double point_size = (double)point_size_for(&state->shown->model.drawn, camera, &state->look);
    return pick(&state->shown->finder, camera, pixel, point_size, hit);
}

void viewer_note_new_pose(viewer *state) {
    state->pose_changed = state->needs_drawing = true;
    state->cutting.needs_preview = state->cutting.previews = false;
    state->measuring = (measure_tool){0}; // What was clicked may have moved or gone.
    state->sphere.radius = -1;
    loaded_model_forget_shadow(state->shown);
    viewer_need_sphere(state);
}

void viewer_evaluate(viewer *state, bool regather) {
    state->shown->check_stage = CHECK_DUE;
    viewer_cut_again(state, regather);
}

void viewer_cut_again(viewer *state, bool regather) {
    loaded_model *shown = state->shown;
    struct model *model = &shown->model;
    failure why = {0};
    feature_cache_drop_from(&shown->features, model->drawn.mesh_count);
    draw_list_free(&shown->preview);
    draw_list_free(&model->drawn);
    scene_evaluate(&model->scene, model->scene.time, NULL, &model->drawn, &why);
    if (!picker_update(&shown->finder, &model->drawn)) {
        out_of_memory(&why);
    }
    if (regather) {
        loaded_model_gather_points(shown, viewer_wishes(state, false), &why);
    }
    if (has_failed(&why)) {
        viewer_notify(state, "Cannot show this scene: %s", why.message);
    }
    viewer_note_new_pose(state);
}

size_t viewer_warning_count(const viewer *state) {
    return (has_failed(&state->bad_default) ? 1 : 0) +
           (state->shown ? viewer_scene(state)->asset.warnings.count : 0);
}

const char *viewer_warning(const viewer *state, size_t index) {
    size_t first = has_failed(&state->bad_default) ? 1 : 0;
    return index < first ? state->bad_default.message
                         : viewer_scene(state)->asset.warnings.items[index - first];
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
