// Following a moving point or frame. One rigid motion is applied to the controller's cameras and
// world-space points, so drags and transitions continue undisturbed.
#include "../checks.h"
#include "../rotation.h"
#include "clipping.h"
#include "limits.h"
#include "pivotry/editing.h"
#include "pivots.h"
#include "timeline.h"
#include "transition.h"

typedef struct pvy_rigid_motion {
    pvy_vec3 from, to;
    pvy_quat turn;
    bool turns;
} pvy_rigid_motion;

static void transform_point(const pvy_rigid_motion *motion, pvy_vec3 *point) {
    *point = pvy_add(motion->to, pvy_rotate(motion->turn, pvy_subtract(*point, motion->from)));
}

static void transform_camera(const pvy_controller_state *state, const pvy_rigid_motion *motion,
                             pvy_camera *camera) {
    transform_point(motion, &camera->eye);
    if (motion->turns) {
        camera->orientation = pvy_quat_multiply(motion->turn, camera->orientation);
        camera->world_up = pvy_unit(pvy_rotate(motion->turn, camera->world_up));
    }
    pvy_apply_limits(state, camera);
    pvy_update_planes(state, camera);
}

static void transform_state(pvy_controller_state *state, const pvy_rigid_motion *motion) {
    pvy_pivots *pivots = &state->pivots;
    transform_point(motion, &state->anchor);
    transform_point(motion, &state->steering.pivot);
    transform_point(motion, &state->dolly.point);
    transform_point(motion, &state->transition.pivot.point);
    transform_point(motion, &pivots->last_real.point);
    transform_point(motion, &pivots->of_switch.point);
    transform_point(motion, &pivots->of_spin.point);
    transform_point(motion, &pivots->chosen);
    // The fit's centre does not move, so it is no longer the chosen pivot.
    pivots->is_center = false;
    // The camera stays fitted only if the focus is the followed object.
    pvy_box focus = state->scene.focus.box;
    if (!state->scene.focus.known ||
        pvy_length(pvy_subtract(motion->to, pvy_box_center(focus))) > pvy_box_diagonal(focus)) {
        state->fitted = state->gesture.was_fitted = false;
    }
    transform_camera(state, motion, &state->base);
    if (state->transition.duration > 0) {
        transform_camera(state, motion, &state->transition.destination);
    }
    if (state->gesture.holding) {
        transform_camera(state, motion, &state->gesture.start);
    }
}

// Auto-rotation gets a new pivot. Rebase first, so that the rotation so far keeps the old one.
static void start_or_stop(pvy_controller_state *state, pvy_landmark followed) {
    if (isfinite(state->time) && state->options.spin_speed != 0) {
        pvy_rebase(state, state->time);
    }
    state->pivots.followed = followed;
    pvy_choose_spin_pivot(state, &state->camera);
}

static bool is_rotation(pvy_quat q) {
    return pvy_is_positive(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
}

pvy_status pvy_controller_follow(pvy_controller *controller, pvy_vec3 position,
                                 const pvy_quat *orientation) {
    if (!controller || !pvy_is_finite(position) || (orientation && !is_rotation(*orientation))) {
        return PVY_INVALID;
    }
    pvy_controller_state copy = controller->state;
    const pvy_quat none = {0, 0, 0, 0};
    pvy_quat before = copy.followed_orientation;
    pvy_rigid_motion motion = {copy.pivots.followed.point, position, {0, 0, 0, 1}, false};
    copy.followed_orientation = orientation ? pvy_quat_normalized(*orientation) : none;
    if (orientation && is_rotation(before)) {
        motion.turn = pvy_quat_multiply(copy.followed_orientation, pvy_quat_inverse(before));
        motion.turns = pvy_length(pvy_xyz(motion.turn.x, motion.turn.y, motion.turn.z)) > 1e-15;
    }
    if (!copy.pivots.followed.known) {
        start_or_stop(&copy, pvy_landmark_at(position));
    } else if (motion.turns || pvy_length(pvy_subtract(position, motion.from)) > 0) {
        transform_state(&copy, &motion);
        copy.pivots.followed.point = position;
    }
    return pvy_commit_state(controller, &copy);
}

pvy_status pvy_controller_stop_following(pvy_controller *controller) {
    if (!controller) {
        return PVY_INVALID;
    }
    const pvy_landmark nothing = {false, {0, 0, 0}};
    start_or_stop(&controller->state, nothing);
    return PVY_OK;
}
