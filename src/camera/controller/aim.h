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

// Call after pvy_rebase. Chooses the pivot and depth for a move from the state's camera. A move
// that continues the previous one reuses them, so it makes no difference how often the host calls.
void pvy_aim(pvy_controller_state *state, const pvy_move *move);

// Call after pvy_rebase, once something else has moved the camera. An active rate chooses its pivot
// and depth again now, and so will the next move.
void pvy_aim_again(pvy_controller_state *state);

#endif
