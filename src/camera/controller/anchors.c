#include "anchors.h"

#include "../checks.h"
#include "limits.h"
#include "model.h"
#include "motion.h"

// The least depth that a zoom which passes through surfaces aims at, as a fraction of the model's
// size.
static const double pvy_through_depth = 0.05;

// The depth under a pixel, or else the last depth used.
static double depth_at(pvy_controller_state *state, pvy_vec2 pixel) {
    const pvy_controller_options *options = &state->options;
    const pvy_camera *camera = &state->camera;
    double depth = 0;
    if (options->pick && options->pick(options->pick_context, camera, pixel, &depth) &&
        isfinite(depth / camera->distance) &&
        (depth > 0 || camera->lens.projection == PVY_ORTHOGRAPHIC)) {
        state->depth_ratio = depth / camera->distance;
    }
    return state->depth_ratio * camera->distance;
}

pvy_vec3 pvy_choose_pivot(pvy_controller_state *state, pvy_vec2 pixel) {
    const pvy_camera *camera = &state->camera;
    if (state->options.pivot_mode == PVY_PIVOT_FIXED) {
        return state->options.fixed_pivot;
    }
    if (state->options.pivot_mode == PVY_PIVOT_TARGET) {
        return pvy_target(camera);
    }
    if (pvy_sees_whole_model(&state->model, camera)) {
        return state->model.center;
    }
    return pvy_unproject(camera, pixel, depth_at(state, pixel));
}

// The limits and the near plane go by the distance to the target. If that is far from the depth of
// what is zoomed at, a zoom would stop in the open or cut into the surface, so the target slides
// along the view axis to that depth.
static void reseat_target(pvy_controller_state *state, double depth) {
    pvy_camera camera = state->camera;
    pvy_vec2 range = pvy_distance_range(state);
    double ratio = depth / camera.distance;
    bool would_stick = ratio > 1 && camera.distance < 2 * range.x;
    if (camera.lens.projection != PVY_PERSPECTIVE || (ratio > 0.25 && ratio < 4 && !would_stick)) {
        return;
    }
    camera.distance = pvy_clamp(depth, range.x, range.y);
    pvy_camera confined = camera;
    pvy_confine_target(&state->options.limits, &confined);
    if (pvy_length(pvy_subtract(confined.eye, camera.eye)) == 0) {
        state->depth_ratio = depth / camera.distance;
        pvy_fit_planes_to_model(&state->model, &camera);
        pvy_place(state, &camera);
    }
}

static pvy_vec3 zoom_anchor(pvy_controller_state *state, pvy_vec2 pixel) {
    double depth = depth_at(state, pixel);
    if (state->camera.lens.projection == PVY_PERSPECTIVE) {
        double least = state->options.zoom_through ? pvy_through_depth * state->model.size : 0;
        depth = fmax(depth, least);
    }
    reseat_target(state, depth);
    return pvy_unproject(&state->camera, pixel, depth);
}

void pvy_keep_anchor_ahead(pvy_controller_state *state) {
    double least = pvy_through_depth * state->model.size;
    pvy_vec2 pixel;
    if (state->options.zoom_through && state->camera.lens.projection == PVY_PERSPECTIVE &&
        pvy_project(&state->camera, state->anchor, &pixel) == PVY_OK &&
        pvy_depth_of(&state->camera, state->anchor) < least) {
        reseat_target(state, least);
        state->anchor = pvy_unproject(&state->camera, pixel, least);
    }
}

void pvy_choose_anchor(pvy_controller_state *state, pvy_action action, pvy_vec2 pixel) {
    state->anchored_at_eye = state->options.fly && action != PVY_ACTION_PAN;
    if (state->anchored_at_eye) {
        state->anchor = state->camera.eye;
    } else if (action == PVY_ACTION_ZOOM) {
        state->anchor = zoom_anchor(state, pixel);
    } else if (action == PVY_ACTION_PAN) {
        state->anchor = pvy_unproject(&state->camera, pixel, depth_at(state, pixel));
    } else {
        state->anchor = pvy_choose_pivot(state, pixel);
    }
}

void pvy_choose_spin_pivot(pvy_controller_state *state, const pvy_camera *camera) {
    state->spins_about_center = state->options.spin_speed != 0 &&
                                state->options.pivot_mode == PVY_PIVOT_AUTOMATIC &&
                                pvy_sees_whole_model(&state->model, camera);
}
