// The pivot's mark and the axis gizmo.
#include "viewer/gizmo.h"
#include "viewer/overlay/elements.h"

double overlay_label(overlay_geometry *geometry, const viewer *state, pvy_vec2 center,
                     const char *text, rgba8 color, double room) {
    double padding = 11 * state->scale;
    pen style = {TEXT_SIZE * state->scale, color};
    double width = fmin(text_width(geometry, text, style.size), room - 2 * padding);
    double height = round(26 * state->scale);
    area background = {round(center.x - width / 2 - padding), round(center.y - height / 2),
                       width + 2 * padding, height};
    overlay_box(geometry, background, height / 2, panel_color);
    overlay_text(geometry, pvy_xy(background.x + padding, background.y + height / 2), text, style,
                 width);
    return height;
}

void overlay_dot(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera,
                 pvy_vec3 point, rgba8 color) {
    pvy_vec2 pixel;
    if (pvy_project(camera, point, &pixel) == PVY_OK) {
        overlay_disc(geometry, pixel, 6 * state->scale, panel_color);
        overlay_disc(geometry, pixel, 4 * state->scale, color);
    }
}

void overlay_pivot(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera) {
    pvy_vec3 pivot;
    pvy_action action = pvy_controller_action(&state->controller, &pivot);
    if (action == PVY_ACTION_ORBIT || action == PVY_ACTION_ROLL) {
        overlay_dot(geometry, state, camera, pivot, accent_color);
    }
}

void overlay_gizmo(overlay_geometry *geometry, const viewer *state) {
    static const char *const names[] = {"X", "Y", "Z"};
    gizmo placed = place_gizmo(state);
    pen letters = {11 * state->scale, {12, 14, 18, 255}};
    for (const gizmo_end *end = placed.ends; end < placed.ends + GIZMO_END_COUNT; end++) {
        rgba8 color = axis_colors[end->axis];
        if (!end->positive) {
            overlay_disc(geometry, end->pixel, 0.75 * placed.end_radius, color);
            overlay_disc(geometry, end->pixel, 0.6 * placed.end_radius, panel_color);
            continue;
        }
        overlay_line(geometry, placed.center, end->pixel, (pen){2 * state->scale, color});
        overlay_disc(geometry, end->pixel, placed.end_radius, color);
        double width = text_width(geometry, names[end->axis], letters.size);
        overlay_text(geometry, pvy_xy(end->pixel.x - width / 2, end->pixel.y), names[end->axis],
                     letters, width);
    }
}
