#include "dolly.h"

#include "../blend.h"
#include "../checks.h"
#include "../edges.h"
#include "clipping.h"
#include "limits.h"

// Moves the eye to where a perspective lens of this height has the same view height at `depth`. The
// target and the planes stay where they are in the world, if they can.
static void move_eye_for_lens(pvy_camera *camera, double depth, double lens_height) {
    pvy_lens *lens = &camera->lens;
    double new_depth = pvy_view_height(camera, depth) / lens_height;
    double backward = new_depth - depth;
    double distance = camera->distance + backward;
    camera->eye = pvy_add_scaled(camera->eye, pvy_forward(camera), -backward);
    camera->distance = distance > new_depth / 4 ? distance : new_depth;
    pvy_scale_edges(lens, lens_height / pvy_lens_height(lens));
    lens->projection = PVY_PERSPECTIVE;
    lens->near_plane = pvy_max(lens->near_plane + backward, 1e-4 * camera->distance);
    lens->far_plane = pvy_max(lens->far_plane + backward, 2 * lens->near_plane);
}

static void make_orthographic(pvy_lens *lens, double depth) {
    lens->projection = PVY_ORTHOGRAPHIC;
    lens->far_plane = pvy_min(lens->far_plane, 1e100);
    pvy_scale_edges(lens, depth);
}

void pvy_switch_projection(pvy_controller_state *state, pvy_camera *camera, double depth) {
    pvy_lens *lens = &camera->lens;
    if (lens->projection == PVY_PERSPECTIVE) {
        state->lens_height = pvy_lens_height(lens);
        make_orthographic(lens, depth);
        state->scene.switch_height = pvy_lens_height(lens);
    } else {
        double new_depth = pvy_zoom_distance(state, camera);
        move_eye_for_lens(camera, depth, state->lens_height);
        // With the target far beyond `depth`, the limits would force a zoom and the near plane
        // would clip.
        double most = pvy_min(4 * new_depth, state->options.limits.max_distance);
        if (camera->distance > most || camera->distance < state->options.limits.min_distance) {
            camera->distance = pvy_clamp(new_depth, state->options.limits.min_distance,
                                         state->options.limits.max_distance);
        }
    }
    pvy_widen_limits_for(state, camera);
    pvy_apply_limits(state, camera);
    pvy_update_planes(state, camera);
}

static bool is_dollying(const pvy_controller_state *state) {
    return state->dolly.duration > 0 && state->time < state->dolly.start + state->dolly.duration;
}

double pvy_dolly_strength(const pvy_controller_state *state) {
    double last = state->camera.lens.projection == PVY_PERSPECTIVE ? 1 : 0;
    if (!is_dollying(state)) {
        return last;
    }
    double t = (state->time - state->dolly.start) / state->dolly.duration;
    return pvy_mix(state->dolly.first_strength, last, pvy_smoothstep(t));
}

bool pvy_show_dolly(const pvy_controller_state *state, pvy_camera *camera) {
    if (!is_dollying(state)) {
        return false;
    }
    bool perspective = camera->lens.projection == PVY_PERSPECTIVE;
    double depth = pvy_depth_of(camera, state->dolly.point);
    double whole = perspective ? pvy_lens_height(&camera->lens) : state->lens_height;
    pvy_camera changed = *camera;
    double strength = pvy_dolly_strength(state);
    depth = depth > 0 || !perspective ? depth : camera->distance;
    if (strength >= pvy_min_dolly_strength) {
        move_eye_for_lens(&changed, depth, whole * strength);
    } else if (perspective) {
        make_orthographic(&changed.lens, depth);
    }
    if (!state->options.fixed_planes) {
        pvy_update_planes(state, &changed);
    }
    pvy_commit(camera, &changed);
    return true;
}

void pvy_shorten_dolly(pvy_controller_state *state, double duration) {
    pvy_dolly *dolly = &state->dolly;
    if (is_dollying(state) && dolly->start + dolly->duration > state->time + duration) {
        dolly->first_strength = pvy_dolly_strength(state);
        dolly->start = state->time;
        dolly->duration = duration;
    }
}
