// What the host's commands share.
#ifndef PIVOTRY_TRANSITION_H
#define PIVOTRY_TRANSITION_H

#include "pivotry/controller.h"

// Commands work on a copy, so that one that fails has changed nothing. This makes the copy and
// rebases it, or returns false for a bad argument.
bool pvy_begin_command(const pvy_controller *controller, double time, double duration,
                       pvy_controller_state *copy);
pvy_status pvy_finish_command(pvy_controller *controller, pvy_controller_state *copy);

// The last step of pvy_finish_command: validates the copy and stores it. The copy need not have
// been rebased.
pvy_status pvy_commit_state(pvy_controller *controller, pvy_controller_state *copy);

// The camera that a change must be made to: a transition's destination, or else the base.
static inline pvy_camera *pvy_final_camera(pvy_controller_state *state) {
    return state->transition.duration > 0 ? &state->transition.destination : &state->base;
}

// A transition's destination, or else the current camera.
pvy_camera pvy_pending_camera(const pvy_controller_state *state);

// Call after pvy_rebase. Ends every gesture and starts a transition to `destination`, which must
// have the current viewport. The camera orbits `pivot` on the way, unless `pivot` is null. The
// caller must update `fitted` and the pivots.
void pvy_start_transition(pvy_controller_state *state, pvy_camera destination, double duration,
                          const pvy_vec3 *pivot);

// As pvy_start_transition, to a fit from the direction of `destination`.
pvy_status pvy_start_fit(pvy_controller_state *state, pvy_camera destination, double duration);

#endif
