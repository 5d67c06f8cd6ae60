// The moves that the host asks for: fits, views, saved cameras, the projection and the viewport.
#include "commands.h"

#include "../checks.h"
#include "../edges.h"
#include "anchors.h"
#include "drags.h"
#include "handlers.h"
#include "limits.h"
#include "model.h"
#include "motion.h"
#include "pivotry/controller.h"
#include "pivotry/lens.h"

// Keeps the scale and the place of everything at `depth`, and the target if it can.
static void switch_projection(pvy_controller_state *state, pvy_camera *camera, double depth) {
    pvy_lens *lens = &camera->lens;
    if (lens->projection == PVY_PERSPECTIVE) {
        state->lens_height = lens->top - lens->bottom;
        lens->projection = PVY_ORTHOGRAPHIC;
        lens->far_plane = fmin(lens->far_plane, 1e100);
        pvy_scale_edges(lens, depth > 0 ? depth : camera->distance);
    } else {
        double new_depth = (lens->top - lens->bottom) / state->lens_height;
        double backward = new_depth - depth;
        camera->eye = pvy_add_scaled(camera->eye, pvy_forward(camera), -backward);
        camera->distance =
            camera->distance + backward > new_depth / 4 ? camera->distance + backward : new_depth;
        lens->projection = PVY_PERSPECTIVE;
        lens->near_plane = fmax(lens->near_plane + backward, 1e-4 * camera->distance);
        lens->far_plane = fmax(lens->far_plane + backward, 2 * lens->near_plane);
        pvy_scale_edges(lens, 1 / new_depth);
    }
    state->depth_ratio = 1;
    pvy_make_room_for(&state->model, camera);
    pvy_confine(state, camera);
    pvy_fit_planes_to_model(&state->model, camera);
}

void pvy_start_transition(pvy_controller_state *state, pvy_camera destination, double duration,
                          bool fitted) {
    pvy_end_drag(state);
    pvy_hold_keys(state, 0);
    pvy_halt(state);
    state->lag = pvy_no_motion;
    pvy_make_room_for(&state->model, &destination);
    pvy_confine(state, &destination);

    pvy_camera start = state->camera;
    start.world_up = destination.world_up;
    if (start.lens.projection != destination.lens.projection) {
        switch_projection(state, &start, start.distance);
    }
    pvy_confine(state, &start);
    pvy_place(state, duration > 0 && pvy_is_camera(&start) ? &start : &destination);
    state->transition.destination = destination;
    state->transition.duration = duration;
    state->fitted = fitted;
    state->depth_ratio = 1;
    pvy_choose_spin_pivot(state, &destination);
    pvy_advance(state, state->time);
}

// Commands work on a copy, so that one that fails has changed nothing.
static bool open_copy(const pvy_controller *controller, double time, double duration,
                      pvy_controller_state *copy) {
    if (!controller || !isfinite(time) || !isfinite(duration) || duration < 0) {
        return false;
    }
    *copy = controller->state;
    pvy_rebase(copy, time);
    return true;
}

static pvy_camera heading_for(const pvy_controller_state *state) {
    return state->transition.duration > 0 ? state->transition.destination : state->camera;
}

static pvy_status set_off(pvy_controller *controller, pvy_controller_state *copy,
                          pvy_camera destination, double duration, bool fitting) {
    pvy_confine(copy, &destination);
    pvy_status status = fitting ? pvy_fit_model(copy, &destination) : PVY_OK;
    if (status != PVY_OK) {
        return status;
    }
    if (!fitting) {
        pvy_fit_planes_to_model(&copy->model, &destination);
    }
    pvy_start_transition(copy, destination, duration, fitting);
    controller->state = *copy;
    return PVY_OK;
}

pvy_status pvy_controller_fit(pvy_controller *controller, double time, double duration) {
    pvy_controller_state copy;
    if (!open_copy(controller, time, duration, &copy)) {
        return PVY_INVALID;
    }
    return set_off(controller, &copy, heading_for(&copy), duration, true);
}

pvy_status pvy_controller_show_view(pvy_controller *controller, double time, double azimuth,
                                    double elevation, double duration) {
    pvy_controller_state copy;
    if (!open_copy(controller, time, duration, &copy)) {
        return PVY_INVALID;
    }
    pvy_camera destination = heading_for(&copy);
    pvy_status status = pvy_set_view(&destination, azimuth, elevation);
    return status == PVY_OK ? set_off(controller, &copy, destination, duration, copy.fitted)
                            : status;
}

pvy_status pvy_controller_move_to(pvy_controller *controller, double time, const pvy_camera *camera,
                                  double duration) {
    pvy_controller_state copy;
    if (!pvy_is_camera(camera) || !open_copy(controller, time, duration, &copy)) {
        return PVY_INVALID;
    }
    pvy_camera destination = *camera;
    pvy_make_room_for(&copy.model, camera);
    pvy_status status = pvy_set_viewport(&destination, copy.camera.width, copy.camera.height);
    return status == PVY_OK ? set_off(controller, &copy, destination, duration, false) : status;
}

pvy_status pvy_controller_set_projection(pvy_controller *controller, double time,
                                         pvy_projection projection) {
    pvy_controller_state copy;
    if ((unsigned)projection > PVY_ORTHOGRAPHIC || !open_copy(controller, time, 0, &copy)) {
        return PVY_INVALID;
    }
    pvy_camera camera = copy.camera;
    if (projection == camera.lens.projection) {
        return PVY_OK;
    }
    pvy_vec3 pivot = pvy_choose_pivot(&copy, pvy_xy(camera.width / 2, camera.height / 2));
    switch_projection(&copy, &camera, pvy_depth_of(&camera, pivot));
    pvy_camera destination = camera;
    double time_left = 0;
    if (copy.transition.duration > 0) {
        time_left = copy.base_time + copy.transition.duration - copy.time;
        destination = copy.transition.destination;
        switch_projection(&copy, &destination, destination.distance);
    }
    if (!pvy_is_camera(&camera) || !pvy_is_camera(&destination)) {
        return PVY_INVALID;
    }
    copy.camera = camera;
    pvy_start_transition(&copy, destination, time_left, copy.fitted);
    controller->state = copy;
    return PVY_OK;
}

// A pan keeps its point on the pixel that it had, and cancelling still goes back to a fit.
static void resize_drag(pvy_controller_state *state, const pvy_camera *before) {
    pvy_gesture *gesture = &state->gesture;
    pvy_set_viewport(&gesture->start, state->base.width, state->base.height);
    if (gesture->action != PVY_ACTION_NONE && gesture->was_fitted) {
        pvy_fit_model(state, &gesture->start);
    }
    pvy_vec2 pixel;
    if (gesture->action == PVY_ACTION_PAN && !state->fitted &&
        pvy_project(before, state->anchor, &pixel) == PVY_OK) {
        pvy_pan_to_pixel(&state->base, state->anchor, pixel);
        pvy_confine(state, &state->base);
    }
}

pvy_status pvy_controller_set_viewport(pvy_controller *controller, double time, double width,
                                       double height) {
    pvy_controller_state copy;
    if (!open_copy(controller, time, 0, &copy)) {
        return PVY_INVALID;
    }
    pvy_camera before = copy.base;
    if (pvy_set_viewport(&copy.base, width, height) != PVY_OK) {
        return PVY_INVALID;
    }
    if (width == controller->state.camera.width && height == controller->state.camera.height) {
        return PVY_OK;
    }
    pvy_set_viewport(&copy.transition.destination, width, height);
    resize_drag(&copy, &before);
    // A window too small for the margins keeps its camera, and is fitted again once it has grown.
    pvy_camera *resting = copy.transition.duration > 0 ? &copy.transition.destination : &copy.base;
    if (copy.fitted && pvy_fit_model(&copy, resting) == PVY_OK) {
        pvy_confine(&copy, resting);
    }
    pvy_advance(&copy, copy.time);
    controller->state = copy;
    return PVY_OK;
}
