// The animated moves that the host asks for: fits, views, saved cameras and rectangles.
#include "../checks.h"
#include "../edges.h"
#include "clipping.h"
#include "limits.h"
#include "pivotry/editing.h"
#include "pivotry/lens.h"
#include "pivots.h"
#include "probes.h"
#include "transition.h"

pvy_status pvy_controller_fit(pvy_controller *controller, double time, double duration) {
    pvy_controller_state copy;
    if (!pvy_begin_command(controller, time, duration, &copy)) {
        return PVY_INVALID;
    }
    pvy_status status = pvy_start_fit(&copy, pvy_pending_camera(&copy), duration);
    return status == PVY_OK ? pvy_finish_command(controller, &copy) : status;
}

// Whether a point is still well in view after a turn, and at about the same scale.
static bool stays_in_view(const pvy_camera *before, const pvy_camera *after, pvy_vec3 point) {
    double ratio = pvy_view_height(after, pvy_depth_of(after, point)) /
                   pvy_view_height(before, pvy_depth_of(before, point));
    return pvy_is_in_view(after, point, 0.1 * fmin(after->width, after->height)) && ratio > 0.75 &&
           ratio < 1.33;
}

static pvy_camera turned_about(pvy_camera camera, pvy_vec3 pivot, pvy_quat orientation) {
    pvy_quat turn = pvy_quat_multiply(orientation, pvy_quat_inverse(camera.orientation));
    camera.eye = pvy_add(pivot, pvy_rotate(turn, pvy_subtract(camera.eye, pivot)));
    camera.orientation = orientation;
    return camera;
}

// Turns about the target, or about the pivot if the pivot is fixed or would otherwise leave the
// view.
static void start_view(pvy_controller_state *state, pvy_quat orientation, double duration) {
    // Find the point of interest for the pending camera, not the current one.
    pvy_camera now = state->camera;
    pvy_camera pending = state->camera = pvy_pending_camera(state);
    pvy_landmark pivot = pvy_point_of_interest(state);
    state->camera = now;
    bool automatic = state->options.pivot_mode == PVY_PIVOT_AUTOMATIC;
    if (automatic && pivot.known && state->pivots.target_is_loose &&
        pvy_is_in_view(&pending, pivot.point, 0)) {
        pvy_set_target_depth(state, &pending, pvy_depth_of(&pending, pivot.point));
        state->camera = state->transition.duration > 0 ? now : pending;
    }
    pvy_camera destination = turned_about(pending, pvy_target(&pending), orientation);
    bool about_pivot = automatic
                           ? pivot.known && !stays_in_view(&pending, &destination, pivot.point)
                           : state->options.pivot_mode == PVY_PIVOT_FIXED;
    if (about_pivot) {
        destination = turned_about(pending, pivot.point, orientation);
    }
    pvy_update_planes(state, &destination);
    pvy_start_transition(state, destination, duration, about_pivot ? &pivot.point : NULL);
    pvy_note_move(state,
                  state->pivots.settled || (automatic && pivot.known && state->pivots.is_center));
}

pvy_status pvy_controller_show_view(pvy_controller *controller, double time, double azimuth,
                                    double elevation, double duration) {
    pvy_controller_state copy;
    if (!pvy_begin_command(controller, time, duration, &copy)) {
        return PVY_INVALID;
    }
    pvy_camera view = pvy_pending_camera(&copy);
    pvy_status status = pvy_set_view(&view, azimuth, elevation);
    if (status == PVY_OK && copy.fitted) {
        status = pvy_start_fit(&copy, view, duration);
    } else if (status == PVY_OK) {
        pvy_apply_limits(&copy, &view);
        start_view(&copy, view.orientation, duration);
    }
    return status == PVY_OK ? pvy_finish_command(controller, &copy) : status;
}

static pvy_status go_to(pvy_controller *controller, pvy_controller_state *copy,
                        pvy_camera destination, double duration) {
    pvy_note_move(copy, false);
    copy->pivots.target_is_loose = false;
    pvy_update_planes(copy, &destination);
    pvy_start_transition(copy, destination, duration, NULL);
    return pvy_finish_command(controller, copy);
}

pvy_status pvy_controller_move_to(pvy_controller *controller, double time, const pvy_camera *camera,
                                  double duration) {
    pvy_controller_state copy;
    if (!pvy_is_camera(camera) || !pvy_begin_command(controller, time, duration, &copy)) {
        return PVY_INVALID;
    }
    pvy_camera destination = *camera;
    pvy_status status = pvy_set_viewport(&destination, copy.camera.width, copy.camera.height);
    return status == PVY_OK ? go_to(controller, &copy, destination, duration) : status;
}

pvy_status pvy_controller_zoom_to_rectangle(pvy_controller *controller, double time,
                                            pvy_vec2 corner, pvy_vec2 opposite, double duration) {
    pvy_vec2 center = pvy_xy((corner.x + opposite.x) / 2, (corner.y + opposite.y) / 2);
    pvy_vec2 half_size = pvy_xy(fabs(corner.x - center.x), fabs(corner.y - center.y));
    double half_diagonal = hypot(half_size.x, half_size.y);
    pvy_controller_state copy;
    if (!isfinite(half_diagonal) || half_diagonal < 0.5 ||
        !pvy_begin_command(controller, time, duration, &copy)) {
        return PVY_INVALID;
    }
    pvy_camera destination = copy.camera;
    double depth = 0;
    if (!pvy_probe_rectangle(&copy, center, half_size, &depth)) {
        depth = pvy_viewed_depth(&copy);
    }
    pvy_vec3 corners[2] = {pvy_unproject(&destination, corner, depth),
                           pvy_unproject(&destination, opposite, depth)};
    pvy_point_set diagonal = pvy_double_points(&corners[0].x, 2);
    pvy_fit_options options = copy.options.fit;
    options.margin = 0;
    options.alignment = pvy_xy(0, 0);
    pvy_status status = pvy_fit_points(&destination, &diagonal, 1, &options);
    if (status != PVY_OK) {
        return status;
    }
    // Unlike a fit or a saved camera, a rectangle does not widen the limits.
    pvy_zoom_within_limits(&copy, &destination, NULL, 1);
    return go_to(controller, &copy, destination, duration);
}
