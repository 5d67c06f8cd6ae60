#include "anchors.h"

#include "../checks.h"
#include "limits.h"
#include "pivots.h"
#include "timeline.h"

// With `zoom_through`, the anchor's minimum depth, as a fraction of the model's size.
static const double pvy_through_depth = 0.05;

// The limits and the near plane depend on the distance to the target. If that distance is far from
// the depth of the zoom's anchor, the zoom would stop in empty space or clip the surface.
static bool is_target_far_from(const pvy_controller_state *state, double depth) {
    const pvy_camera *camera = &state->camera;
    double ratio = depth / camera->distance;
    bool would_stick = ratio > 1 && camera->distance < 2 * pvy_distance_range(state, camera).x;
    return ratio <= 0.25 || ratio >= 4 || would_stick;
}

static void move_target_to_depth(pvy_controller_state *state, double depth) {
    pvy_camera camera = state->camera;
    pvy_set_target_depth(state, &camera, depth);
    pvy_place(state, &camera);
}

pvy_vec3 pvy_choose_zoom_point(pvy_controller_state *state, pvy_vec2 pixel) {
    bool perspective = state->camera.lens.projection == PVY_PERSPECTIVE;
    double depth = 0;
    bool hit = pvy_depth_under(state, pixel, &depth);
    if (perspective && state->options.zoom_through) {
        depth = fmax(depth, pvy_through_depth * state->scene.size);
    }
    pvy_vec3 point = pvy_unproject(&state->camera, pixel, depth);
    // A zoom on the background may leave nothing in view. Store its depth in the target, so that
    // zooming out retraces the same path.
    bool needs_way_back = !hit && state->options.pivot_mode == PVY_PIVOT_AUTOMATIC;
    if (depth != state->camera.distance &&
        (!perspective || needs_way_back || is_target_far_from(state, depth))) {
        move_target_to_depth(state, depth);
    }
    state->pivots.target_is_loose |= hit;
    return point;
}

void pvy_keep_anchor_ahead(pvy_controller_state *state) {
    double least = pvy_through_depth * state->scene.size;
    pvy_vec2 pixel;
    if (state->options.zoom_through && state->camera.lens.projection == PVY_PERSPECTIVE &&
        pvy_project(&state->camera, state->anchor, &pixel) == PVY_OK &&
        pvy_depth_of(&state->camera, state->anchor) < least) {
        if (is_target_far_from(state, least)) {
            move_target_to_depth(state, least);
        }
        state->anchor = pvy_unproject(&state->camera, pixel, least);
    }
}

void pvy_choose_anchor(pvy_controller_state *state, pvy_action action, pvy_vec2 pixel) {
    state->anchor_kind = PVY_ANCHOR_POINT;
    if (action == PVY_ACTION_PAN) {
        double depth = 0;
        pvy_depth_under(state, pixel, &depth);
        state->anchor = pvy_unproject(&state->camera, pixel, depth);
    } else if (state->options.fly) {
        state->anchor_kind = PVY_ANCHOR_EYE;
    } else if (action == PVY_ACTION_ZOOM) {
        state->anchor = pvy_choose_zoom_point(state, pixel);
    } else {
        state->anchor = pvy_choose_pivot(state, pixel);
        if (state->options.pivot_mode == PVY_PIVOT_AUTOMATIC) {
            state->anchor_kind = PVY_ANCHOR_PIVOT;
        }
    }
}
