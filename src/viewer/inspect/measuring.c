#include "viewer/inspect/measuring.h"

#include "render/look.h"
#include "viewer/frame_pacing.h"
#include "viewer/numbers.h"

#include <stdlib.h>

// In ordinary pixels.
enum { SNAP_REACH = 10, CARD_WIDTH = 228, CARD_TOP = 86, ROW_HEIGHT = 22 };

static const double slowest_hover_frame = 0.35; // Seconds. A slower one would delay the click.

static snap_target snap_at(const viewer *state, pvy_vec2 pixel, bool hurries) {
    loaded_model *shown = state->shown;
    const pvy_camera *camera = viewer_camera(state);
    snap_query query = {&shown->finder,
                        camera,
                        pixel,
                        SNAP_REACH * state->scale,
                        (double)point_size_for(&shown->model.drawn, camera, &state->look),
                        hurries};
    return snap(&query, &shown->features);
}

void measuring_click(viewer *state, pvy_vec2 pixel) {
    measure_tool *tool = &state->measuring;
    snap_target target = snap_at(state, pixel, false);
    if (target.kind != SNAP_NONE) {
        tool->count %= 2;
        tool->targets[tool->count++] = target;
        state->needs_drawing = true;
    }
}

static bool look_the_same(const snap_target *a, const snap_target *b) {
    pvy_vec3 shift = a->kind == SNAP_EDGE ? pvy_subtract(pvy_add(a->ends[0], a->ends[1]),
                                                         pvy_add(b->ends[0], b->ends[1]))
                                          : pvy_subtract(a->point, b->point);
    return a->kind == b->kind && pvy_length(shift) == 0 && a->circle.radius == b->circle.radius;
}

// A face is not marked, so that moving over one draws no frames.
void measuring_hover(viewer *state) {
    measure_tool *tool = &state->measuring;
    if (!tool->pointer_moved) {
        return;
    }
    tool->pointer_moved = false;
    bool is_idle = state->shown && !state->playing && !isfinite(state->cutting.settle_time) &&
                   pvy_controller_action(&state->controller, NULL) == PVY_ACTION_NONE &&
                   pacing_frame_seconds(state) < slowest_hover_frame;
    snap_target target =
        is_idle ? snap_at(state, tool->pointer, true) : (snap_target){.kind = SNAP_NONE};
    target = target.kind == SNAP_FACE ? (snap_target){.kind = SNAP_NONE} : target;
    state->needs_drawing |= !look_the_same(&target, &tool->hovered);
    tool->hovered = target;
}

measurement measuring_result(const viewer *state) {
    const snap_target *targets = state->measuring.targets;
    if (state->measuring.count == 0) {
        return (measurement){0};
    }
    return state->measuring.count == 1 ? measure_one(targets)
                                       : measure_between(&targets[0], &targets[1]);
}

area measuring_row(const viewer *state, int row) {
    area place = viewer_free_area(state);
    double gap = round(12 * state->scale);
    double width = fmin(CARD_WIDTH * state->scale, place.width - 2 * gap);
    double height = round(ROW_HEIGHT * state->scale);
    return (area){place.x + place.width - gap - width,
                  round(CARD_TOP * state->scale) + row * height, width, height};
}

static void copy_reading(viewer *state, reading copied) {
    phrase number = say_reading(&state->shown->model, copied, false);
    free(state->wants_copied);
    state->wants_copied = strdup(number.text);
    viewer_notify(state, "Copied %s", number.text);
}

bool measuring_copy(viewer *state) {
    measurement found = measuring_result(state);
    if (found.count > 0) {
        copy_reading(state, found.readings[0]);
    }
    return found.count > 0;
}

bool measuring_copy_at(viewer *state, pvy_vec2 pixel) {
    measurement found = measuring_result(state);
    for (int row = 0; row < found.count; row++) {
        if (area_holds(measuring_row(state, row), pixel)) {
            copy_reading(state, found.readings[row]);
            return true;
        }
    }
    return false;
}
