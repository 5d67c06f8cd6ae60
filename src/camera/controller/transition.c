#include "transition.h"

#include "../checks.h"
#include "aim.h"
#include "dolly.h"
#include "drags.h"
#include "flight.h"
#include "limits.h"
#include "model.h"
#include "motion.h"
#include "pivots.h"
#include "timeline.h"

bool pvy_begin_command(const pvy_controller *controller, double time, double duration,
                       pvy_controller_state *copy) {
    if (!controller || !isfinite(time) || !isfinite(duration) || duration < 0) {
        return false;
    }
    *copy = controller->state;
    pvy_rebase(copy, time);
    return true;
}

pvy_status pvy_finish_command(pvy_controller *controller, pvy_controller_state *copy) {
    if (copy->steering.active) {
        pvy_aim_again(copy);
    }
    pvy_choose_spin_pivot(copy, pvy_final_camera(copy));
    return pvy_commit_state(controller, copy);
}

pvy_status pvy_commit_state(pvy_controller *controller, pvy_controller_state *copy) {
    pvy_refresh(copy);
    if (!pvy_is_camera(&copy->base) ||
        (copy->transition.duration > 0 && !pvy_is_camera(&copy->transition.destination))) {
        return PVY_INVALID;
    }
    controller->state = *copy;
    return PVY_OK;
}

pvy_camera pvy_pending_camera(const pvy_controller_state *state) {
    return state->transition.duration > 0 ? state->transition.destination : state->camera;
}

void pvy_start_transition(pvy_controller_state *state, pvy_camera destination, double duration,
                          const pvy_vec3 *pivot) {
    pvy_transition *transition = &state->transition;
    transition->duration = 0;
    state->steering.time = -HUGE_VAL;
    state->click.source =
        state->gesture.action != PVY_ACTION_NONE ? PVY_SOURCE_NONE : state->click.source;
    pvy_end_drag(state);
    pvy_hold_keys(state, 0);
    pvy_halt(state);
    state->lag = pvy_no_motion;

    pvy_shorten_dolly(state, duration);
    pvy_camera start = state->camera;
    start.world_up = destination.world_up;
    if (start.lens.projection != destination.lens.projection) {
        pvy_switch_projection(state, &start, start.distance);
        state->dolly.duration = 0;
    }
    pvy_widen_limits_for(state, &destination);
    pvy_apply_limits(state, &destination);
    pvy_apply_limits(state, &start);
    pvy_place(state, duration > 0 && pvy_is_camera(&start) ? &start : &destination);
    transition->destination = destination;
    transition->duration = duration;
    transition->pivot.known = pivot != NULL;
    transition->pivot.point = pivot ? *pivot : destination.eye;
    transition->far_from_fit = false;
}

pvy_status pvy_start_fit(pvy_controller_state *state, pvy_camera destination, double duration) {
    bool far_from_fit = (state->transition.duration > 0 && state->transition.far_from_fit) ||
                        !pvy_has_overview(state, &state->camera, false);
    pvy_vec3 center;
    pvy_apply_limits(state, &destination);
    pvy_status status = pvy_fit_model(state, &destination, &center);
    if (status == PVY_OK) {
        pvy_start_transition(state, destination, duration, NULL);
        state->transition.far_from_fit = far_from_fit;
        pvy_note_fit(state, &state->transition.destination, center);
    }
    return status;
}
