// A measurement: marks on what was clicked, and the card of its readings.
#include "viewer/inspect/measuring.h"
#include "viewer/overlay/elements.h"

#include <stdio.h>

enum { CIRCLE_STEPS = 64 };

// Each thing is drawn twice: in a wider dark pen, and then in its colour.
static void overlay_target(overlay_geometry *geometry, const pvy_camera *camera,
                           const snap_target *target, pen style) {
    const struct circle *circle = &target->circle;
    for (int step = 0; target->kind == SNAP_CIRCLE && step < CIRCLE_STEPS; step++) {
        overlay_segment(geometry, camera,
                        point_on_circle(circle, circle->sweep * step / CIRCLE_STEPS),
                        point_on_circle(circle, circle->sweep * (step + 1) / CIRCLE_STEPS), style);
    }
    if (target->kind == SNAP_EDGE) {
        overlay_segment(geometry, camera, target->ends[0], target->ends[1], style);
    }
}

// A ring that lies in the face, and so shows its slant.
static snap_target mark_of(const viewer *state, const pvy_camera *camera, snap_target target) {
    if (target.kind == SNAP_FACE) {
        double radius =
            12 * state->scale * pvy_pixel_size(camera, pvy_depth_of(camera, target.point));
        target.kind = SNAP_CIRCLE;
        target.circle =
            (struct circle){target.point, target.direction, any_perpendicular(target.direction),
                            radius,       2 * PVY_PI,       0};
    }
    return target;
}

static void overlay_marks(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera,
                          const measurement *found, bool is_halo) {
    const measure_tool *tool = &state->measuring;
    pen style = {(is_halo ? 4 : 2) * state->scale, is_halo ? panel_color : accent_color};
    pen hovering = {style.size, is_halo ? panel_color : hover_color};
    overlay_target(geometry, camera, &tool->hovered, hovering);
    for (int i = 0; i < tool->count; i++) {
        snap_target mark = mark_of(state, camera, tool->targets[i]);
        overlay_target(geometry, camera, &mark, style);
    }
    if (tool->count == 2) {
        pen thin = {state->scale, {style.color.r, style.color.g, style.color.b, 170}};
        overlay_segment(geometry, camera, found->from, found->to, style);
        overlay_segment(geometry, camera, found->to, found->base, thin);
    }
}

// The label stands clear: above a circle or a level line, and beside an upright one.
static void overlay_value(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera,
                          const measurement *found) {
    pvy_vec2 from;
    pvy_vec2 to;
    if (pvy_project(camera, found->from, &from) != PVY_OK ||
        pvy_project(camera, found->to, &to) != PVY_OK) {
        return;
    }
    const struct circle *circle = &state->measuring.targets[0].circle;
    bool of_circle = state->measuring.count == 1 && circle->radius > 0;
    const char *symbol = is_mostly_round(circle) ? "Ø " : "R ";
    phrase label;
    snprintf(label.text, sizeof label.text, "%s%.100s", of_circle ? symbol : "",
             say_reading(&state->shown->model, found->readings[0], true).text);
    double radius =
        of_circle ? circle->radius / pvy_pixel_size(camera, pvy_depth_of(camera, circle->center))
                  : 0;
    pvy_vec2 place = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    if (fabs(to.y - from.y) > fabs(to.x - from.x)) {
        place.x +=
            text_width(geometry, label.text, TEXT_SIZE * state->scale) / 2 + 22 * state->scale;
    } else {
        place.y -= 24 * state->scale + (radius < 70 * state->scale ? radius : 0);
    }
    overlay_label(geometry, state, place, label.text, accent_color, camera->width);
}

void overlay_measurement(overlay_geometry *geometry, const viewer *state,
                         const pvy_camera *camera) {
    const measure_tool *tool = &state->measuring;
    measurement found = measuring_result(state);
    overlay_marks(geometry, state, camera, &found, true);
    overlay_marks(geometry, state, camera, &found, false);
    if (tool->hovered.kind == SNAP_POINT || tool->hovered.kind == SNAP_CIRCLE) {
        overlay_dot(geometry, state, camera, tool->hovered.point, hover_color);
    }
    for (int i = 0; i < tool->count; i++) {
        overlay_dot(geometry, state, camera, tool->targets[i].point, accent_color);
    }
    if (found.count > 0 && !found.readings[0].is_coordinate) {
        overlay_value(geometry, state, camera, &found);
    }
}

void overlay_readings(overlay_geometry *geometry, const viewer *state) {
    measurement found = measuring_result(state);
    if (found.count == 0) {
        return;
    }
    double padding = round(12 * state->scale);
    double size = TEXT_SIZE * state->scale;
    area first = measuring_row(state, 0);
    overlay_box(geometry,
                (area){first.x, first.y - padding / 2, first.width,
                       (found.count + 1) * first.height + padding},
                padding * 2 / 3, panel_color);
    for (int i = 0; i < found.count; i++) {
        area row = measuring_row(state, i);
        phrase value = say_reading(&state->shown->model, found.readings[i], true);
        double width = text_width(geometry, value.text, size);
        overlay_text(geometry, pvy_xy(row.x + padding, row.y + row.height / 2),
                     found.readings[i].name, (pen){size, dim_color},
                     row.width - width - 2.5 * padding);
        overlay_text(geometry, pvy_xy(row.x + row.width - padding - width, row.y + row.height / 2),
                     value.text, (pen){size, i == 0 ? accent_color : bright_color}, width);
    }
    area foot = measuring_row(state, found.count);
    overlay_text(geometry, pvy_xy(foot.x + padding, foot.y + foot.height / 2),
                 "Click a value to copy it", (pen){11 * state->scale, dim_color},
                 foot.width - 2 * padding);
}
