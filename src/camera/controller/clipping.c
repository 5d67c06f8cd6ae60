#include "clipping.h"

#include "../checks.h"

// A 24-bit depth buffer copes with this ratio of far to near.
static const double pvy_good_depth_ratio = 1e4;
// To reach it, the near plane may go this fraction of the way to what is looked at.
static const double pvy_most_near_fraction = 0.1;

// The box says nothing of what is close to an eye inside it. The target and the last pick do.
static void raise_near_plane(const pvy_controller_state *state, pvy_camera *camera) {
    pvy_lens *lens = &camera->lens;
    double wanted = lens->far_plane / pvy_good_depth_ratio;
    if (lens->projection == PVY_ORTHOGRAPHIC || lens->near_plane >= wanted) {
        return;
    }
    const pvy_landmark *picked = &state->pivots.last_real;
    double depth = picked->known ? pvy_depth_of(camera, picked->point) : 0;
    double closest = depth > 0 ? pvy_min(depth, camera->distance) : camera->distance;
    lens->near_plane = pvy_max(pvy_min(wanted, pvy_most_near_fraction * closest), lens->near_plane);
}

void pvy_update_planes(const pvy_controller_state *state, pvy_camera *camera) {
    if (state->scene.whole.known &&
        pvy_fit_planes_to_box(camera, state->scene.whole.box) == PVY_OK) {
        raise_near_plane(state, camera);
    }
}

void pvy_apply_fixed_planes(const pvy_controller_options *options, pvy_camera *camera) {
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
    pvy_commit(camera, &changed);
}
