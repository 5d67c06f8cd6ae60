// The pivot's mark, a measurement and the axis gizmo.
#include "viewer/gizmo.h"
#include "viewer/overlay/parts.h"

double sketch_label(sketch *sheet, const viewer *state, pvy_vec2 center, const char *text,
                    rgba8 color, double room) {
    double padding = 11 * state->scale;
    pen style = {TEXT_SIZE * state->scale, color};
    double width = fmin(text_width(sheet, text, style.size), room - 2 * padding);
    double height = round(26 * state->scale);
    area ground = {round(center.x - width / 2 - padding), round(center.y - height / 2),
                   width + 2 * padding, height};
    sketch_box(sheet, ground, height / 2, panel_color);
    sketch_text(sheet, pvy_xy(ground.x + padding, ground.y + height / 2), text, style, width);
    return height;
}

static void sketch_dot(sketch *sheet, const viewer *state, const pvy_camera *camera,
                       pvy_vec3 point) {
    pvy_vec2 pixel;
    if (pvy_project(camera, point, &pixel) == PVY_OK) {
        sketch_disc(sheet, pixel, 6 * state->scale, panel_color);
        sketch_disc(sheet, pixel, 4 * state->scale, accent_color);
    }
}

void sketch_pivot(sketch *sheet, const viewer *state, const pvy_camera *camera) {
    pvy_vec3 pivot;
    pvy_action action = pvy_controller_action(&state->controller, &pivot);
    if (action == PVY_ACTION_ORBIT || action == PVY_ACTION_ROLL) {
        sketch_dot(sheet, state, camera, pivot);
    }
}

void sketch_measurement(sketch *sheet, const viewer *state, const pvy_camera *camera) {
    pvy_vec2 from;
    pvy_vec2 to;
    bool whole = state->measured_count == 2 &&
                 pvy_project(camera, state->measured[0], &from) == PVY_OK &&
                 pvy_project(camera, state->measured[1], &to) == PVY_OK;
    if (whole) {
        sketch_line(sheet, from, to, (pen){4 * state->scale, panel_color});
        sketch_line(sheet, from, to, (pen){2 * state->scale, accent_color});
    }
    for (int i = 0; i < state->measured_count; i++) {
        sketch_dot(sheet, state, camera, state->measured[i]);
    }
    if (whole) {
        phrase length = say_length(
            &state->shown->model, pvy_length(pvy_subtract(state->measured[0], state->measured[1])));
        sketch_label(sheet, state,
                     pvy_xy((from.x + to.x) / 2, (from.y + to.y) / 2 - 22 * state->scale),
                     length.text, accent_color, camera->width);
    }
}

void sketch_gizmo(sketch *sheet, const viewer *state) {
    static const char *const names[] = {"X", "Y", "Z"};
    gizmo placed = place_gizmo(state);
    pen letters = {11 * state->scale, {12, 14, 18, 255}};
    for (const gizmo_end *end = placed.ends; end < placed.ends + GIZMO_END_COUNT; end++) {
        rgba8 color = axis_colors[end->axis];
        if (!end->positive) {
            sketch_disc(sheet, end->pixel, 0.75 * placed.end_radius, color);
            sketch_disc(sheet, end->pixel, 0.6 * placed.end_radius, panel_color);
            continue;
        }
        sketch_line(sheet, placed.center, end->pixel, (pen){2 * state->scale, color});
        sketch_disc(sheet, end->pixel, placed.end_radius, color);
        double width = text_width(sheet, names[end->axis], letters.size);
        sketch_text(sheet, pvy_xy(end->pixel.x - width / 2, end->pixel.y), names[end->axis],
                    letters, width);
    }
}
