// Choosing the pivot and the depth for the host's own moves.
#ifndef PIVOTRY_AIM_H
#define PIVOTRY_AIM_H

#include "motion.h"

static inline bool pvy_has_turn(const pvy_move *move) {
    return pvy_is_nonzero_xy(move->orbit) || move->roll != 0;
}

static inline bool pvy_has_displacement(const pvy_move *move) {
    return move->zoom != 0 || pvy_is_nonzero_xy(move->pan) || pvy_is_nonzero_xy(move->look) ||
           pvy_is_nonzero(move->travel);
}

// After pvy_rebase, for a move that starts from the state's camera. One that goes on from the move
// before keeps its pivot and depth, so it makes no difference how often the host calls.
void pvy_aim(pvy_controller_state *state, const pvy_move *move);

// After pvy_rebase, once something else has moved the camera: a rate chooses again, and so will
// the next move.
void pvy_aim_again(pvy_controller_state *state);

#endif
