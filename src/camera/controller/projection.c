// The commands that switch projection.
#include "dolly.h"
#include "limits.h"
#include "model.h"
#include "pivots.h"
#include "probes.h"
#include "transition.h"

// The depth of the nearest part of what is looked at, or NaN.
static double front_depth(const pvy_controller_state *state) {
    const pvy_camera *camera = &state->camera;
    pvy_vec3 point;
    if (pvy_has_overview(state, camera, true)) {
        return pvy_front_depth(state, camera);
    }
    return pvy_probe_view(state, &point) ? pvy_depth_of(camera, point) : (double)NAN;
}

// The depth at which the picture keeps its scale. This is the pivot's depth, unless the front of
// the model would halve or double in size, as a shaft seen end on would. A pivot that the host has
// chosen is overridden only to keep the eye out of the model.
static double choose_depth(pvy_controller_state *state) {
    pvy_camera *camera = &state->camera;
    bool perspective = camera->lens.projection == PVY_PERSPECTIVE;
    bool automatic = state->options.pivot_mode == PVY_PIVOT_AUTOMATIC;
    bool switching_back = state->pivots.of_switch.known;
    pvy_landmark pivot = switching_back ? state->pivots.of_switch : pvy_point_of_interest(state);
    double depth = pvy_depth_of(camera, pivot.point);
    depth = depth > 0 || !perspective ? depth : camera->distance;
    if (switching_back) {
        return depth;
    }
    // With nothing in view, a zoom out uses the target's depth, and must still bring the pivot back
    // into view.
    if (automatic && !pvy_is_in_view(camera, pivot.point, 0)) {
        depth = perspective ? fmax(depth, camera->distance) : depth;
        pvy_set_target_depth(state, camera, depth);
        depth = camera->distance;
    }
    double front = front_depth(state);
    double from_eye = perspective ? depth : pvy_zoom_distance(state, camera);
    return depth - front > from_eye / (automatic ? 2 : 1) && (front > 0 || !perspective) ? front
                                                                                         : depth;
}

// A transition in progress continues toward its destination in the new projection.
static void switch_cameras(pvy_controller_state *state, double depth, double duration) {
    const pvy_transition before = state->transition;
    double time_left = before.duration > 0 ? state->base_time + before.duration - state->time : 0;
    pvy_camera destination = before.destination;
    if (before.duration > 0) {
        pvy_switch_projection(state, &destination, destination.distance);
    }
    pvy_switch_projection(state, &state->camera, depth);
    destination = before.duration > 0 ? destination : state->camera;
    // A window too small for the margins cannot be fitted, but can still switch.
    if (!state->fitted || pvy_start_fit(state, destination, fmax(time_left, duration)) != PVY_OK) {
        pvy_start_transition(state, destination, time_left, NULL);
    }
}

pvy_status pvy_controller_animate_projection(pvy_controller *controller, double time,
                                             pvy_projection projection, double duration) {
    pvy_controller_state copy;
    if ((unsigned)projection > PVY_ORTHOGRAPHIC ||
        !pvy_begin_command(controller, time, duration, &copy)) {
        return PVY_INVALID;
    }
    if (projection == copy.camera.lens.projection) {
        pvy_shorten_dolly(&copy, duration);
        return pvy_commit_state(controller, &copy);
    }
    double depth = choose_depth(&copy);
    pvy_dolly dolly = {copy.time, duration, pvy_dolly_strength(&copy),
                       pvy_add_scaled(copy.camera.eye, pvy_forward(&copy.camera), depth)};
    bool was_under_way = copy.transition.duration > 0;
    const pvy_camera before = copy.camera;
    switch_cameras(&copy, depth, duration);
    pvy_note_new_lens(&copy, &before);
    copy.dolly = dolly;
    copy.pivots.of_switch.known = !was_under_way && !copy.fitted;
    copy.pivots.of_switch.point = dolly.point;
    return pvy_finish_command(controller, &copy);
}

pvy_status pvy_controller_set_projection(pvy_controller *controller, double time,
                                         pvy_projection projection) {
    return pvy_controller_animate_projection(controller, time, projection, 0);
}
