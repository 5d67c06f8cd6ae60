// Following a moving point or frame. All that the controller holds of the world is carried by the
// same rigid motion, so whatever is going on goes on as it would have.
#include "../checks.h"
#include "../rotation.h"
#include "clipping.h"
#include "limits.h"
#include "pivotry/editing.h"
#include "pivots.h"
#include "timeline.h"
#include "transition.h"

typedef struct pvy_carriage {
    pvy_vec3 from, to;
    pvy_quat turn;
    bool turns;
} pvy_carriage;

static void carry_point(const pvy_carriage *carriage, pvy_vec3 *point) {
    *point =
        pvy_add(carriage->to, pvy_rotate(carriage->turn, pvy_subtract(*point, carriage->from)));
}

static void carry_camera(const pvy_controller_state *state, const pvy_carriage *carriage,
                         pvy_camera *camera) {
    carry_point(carriage, &camera->eye);
    if (carriage->turns) {
        camera->orientation = pvy_quat_multiply(carriage->turn, camera->orientation);
        camera->world_up = pvy_unit(pvy_rotate(carriage->turn, camera->world_up));
    }
    pvy_confine(state, camera);
    pvy_update_planes(state, camera);
}

static void carry(pvy_controller_state *state, const pvy_carriage *carriage) {
    pvy_pivots *pivots = &state->pivots;
    carry_point(carriage, &state->anchor);
    carry_point(carriage, &state->steering.pivot);
    carry_point(carriage, &state->dolly.point);
    carry_point(carriage, &state->transition.pivot.point);
    carry_point(carriage, &pivots->last_real.point);
    carry_point(carriage, &pivots->of_switch.point);
    carry_point(carriage, &pivots->of_spin.point);
    carry_point(carriage, &pivots->chosen);
    // The fit's centre stays behind, and so is no longer what was chosen.
    pivots->is_center = false;
    // A fit lasts if it is of the thing that is followed.
    pvy_box focus = state->scene.focus.box;
    if (!state->scene.focus.known ||
        pvy_length(pvy_subtract(carriage->to, pvy_box_center(focus))) > pvy_box_diagonal(focus)) {
        state->fitted = state->gesture.was_fitted = false;
    }
    carry_camera(state, carriage, &state->base);
    if (state->transition.duration > 0) {
        carry_camera(state, carriage, &state->transition.destination);
    }
    if (state->gesture.holding) {
        carry_camera(state, carriage, &state->gesture.start);
    }
}

// Auto-rotation gets another pivot, which must not apply to the turn so far.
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
    pvy_carriage carriage = {copy.pivots.followed.point, position, {0, 0, 0, 1}, false};
    copy.followed_orientation = orientation ? pvy_quat_normalized(*orientation) : none;
    if (orientation && is_rotation(before)) {
        carriage.turn = pvy_quat_multiply(copy.followed_orientation, pvy_quat_inverse(before));
        carriage.turns =
            pvy_length(pvy_xyz(carriage.turn.x, carriage.turn.y, carriage.turn.z)) > 1e-15;
    }
    if (!copy.pivots.followed.known) {
        start_or_stop(&copy, pvy_landmark_at(position));
    } else if (carriage.turns || pvy_length(pvy_subtract(position, carriage.from)) > 0) {
        carry(&copy, &carriage);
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
