// Resizing, at rest and in the middle of a drag or a transition.
#include "limits.h"
#include "model.h"
#include "pivotry/lens.h"
#include "pivots.h"
#include "transition.h"

// During a pan or a zoom the anchor must stay on its pixel, which rules out fitting again.
static void keep_anchor_on_pixel(pvy_controller_state *state, const pvy_camera *before) {
    pvy_gesture *gesture = &state->gesture;
    pvy_vec3 center;
    pvy_set_viewport(&gesture->start, state->base.width, state->base.height);
    if (gesture->was_fitted) { // Cancelling still goes back to a fit.
        pvy_fit_model(state, &gesture->start, &center);
    }
    pvy_vec2 pixel;
    if ((gesture->action == PVY_ACTION_PAN || gesture->action == PVY_ACTION_ZOOM) &&
        state->anchor_kind != PVY_ANCHOR_EYE &&
        pvy_project(before, state->anchor, &pixel) == PVY_OK) {
        pvy_pan_to_pixel(&state->base, state->anchor, pixel);
        pvy_apply_limits(state, &state->base);
        pvy_note_move(state, false);
    }
}

// A window too small for the margins keeps its camera, and is fitted again once it has grown.
static void fit_again(pvy_controller_state *state) {
    pvy_camera *resting = pvy_final_camera(state);
    pvy_vec3 center;
    if (pvy_fit_model(state, resting, &center) == PVY_OK) {
        pvy_apply_limits(state, resting);
        pvy_note_fit(state, resting, center);
    }
}

pvy_status pvy_controller_set_viewport(pvy_controller *controller, double time, double width,
                                       double height) {
    pvy_controller_state copy;
    if (!pvy_begin_command(controller, time, 0, &copy)) {
        return PVY_INVALID;
    }
    const pvy_camera before = copy.base;
    if (pvy_set_viewport(&copy.base, width, height) != PVY_OK) {
        return PVY_INVALID;
    }
    if (width == before.width && height == before.height) {
        return PVY_OK;
    }
    pvy_set_viewport(&copy.transition.destination, width, height);
    if (copy.gesture.holding) {
        keep_anchor_on_pixel(&copy, &before);
    }
    if (copy.fitted) {
        fit_again(&copy);
    }
    pvy_note_new_lens(&copy, &before);
    return pvy_finish_command(controller, &copy);
}
