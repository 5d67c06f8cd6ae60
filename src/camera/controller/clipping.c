#include "clipping.h"

#include "../checks.h"
#include "../edges.h"

// A 24-bit depth buffer copes with this ratio of far to near.
static const double pvy_good_depth_ratio = 1e4;
// To reach that ratio, the near plane may move out to this fraction of the distance to what is
// looked at.
static const double pvy_most_near_fraction = 0.1;

static double nearest_depth(const pvy_camera *camera, pvy_box box) {
    pvy_vec3 forward = pvy_forward(camera);
    int corner = (forward.x < 0 ? 1 : 0) | (forward.y < 0 ? 2 : 0) | (forward.z < 0 ? 4 : 0);
    return pvy_depth_of(camera, pvy_box_corner(box, corner));
}

// Limits `depth` to half the distance to the bounds, if they lie wholly in front of the eye.
static double short_of(const pvy_model_bounds *bounds, const pvy_camera *camera, double depth) {
    double front = bounds->known ? nearest_depth(camera, bounds->box) : 0;
    return front > 0 ? pvy_min(depth, front / 2) : depth;
}

// A bounding box cannot tell what is close to an eye inside it, so use the target and the last
// picked point.
static void raise_near_plane(const pvy_controller_state *state, pvy_camera *camera) {
    pvy_lens *lens = &camera->lens;
    double wanted = lens->far_plane / pvy_good_depth_ratio;
    if (lens->projection == PVY_ORTHOGRAPHIC || lens->near_plane >= wanted) {
        return;
    }
    const pvy_landmark *picked = &state->pivots.last_real;
    double depth = picked->known ? pvy_depth_of(camera, picked->point) : 0;
    double closest = depth > 0 ? pvy_min(depth, camera->distance) : camera->distance;
    wanted = pvy_min(wanted, pvy_most_near_fraction * closest);
    wanted = short_of(&state->scene.model, camera, short_of(&state->scene.focus, camera, wanted));
    lens->near_plane = pvy_max(wanted, lens->near_plane);
}

void pvy_update_planes(const pvy_controller_state *state, pvy_camera *camera) {
    if (state->scene.whole.known &&
        pvy_fit_planes_to_box(camera, state->scene.whole.box) == PVY_OK &&
        (state->options.adaptive_near || state->scene.focus.known)) {
        raise_near_plane(state, camera);
    }
}

// Moves an orthographic eye back until the near plane clears the model. No pixel moves.
static void back_out_of_model(const pvy_controller_state *state, pvy_camera *camera) {
    pvy_box box = state->scene.model.box;
    double wanted = camera->lens.near_plane + 0.01 * state->scene.size - nearest_depth(camera, box);
    double distance = pvy_min(camera->distance + wanted, state->options.limits.max_distance);
    if (distance > camera->distance) {
        pvy_slide_eye(camera, distance);
    }
}

void pvy_apply_fixed_planes(const pvy_controller_state *state, pvy_camera *camera) {
    const pvy_controller_options *options = &state->options;
    if (!options->fixed_planes) {
        return;
    }
    pvy_camera changed = *camera;
    bool perspective = camera->lens.projection == PVY_PERSPECTIVE;
    if (!perspective || options->fixed_near > 0) {
        changed.lens.near_plane = options->fixed_near;
    }
    if (perspective || isfinite(options->fixed_far)) {
        changed.lens.far_plane = options->fixed_far;
    }
    if (!perspective && state->scene.model.known) {
        back_out_of_model(state, &changed);
    }
    pvy_commit(camera, &changed);
}
