// Bayes's rule over the six axes: the caller's prior, times the network's likelihood.
#include "summary.h"

// Most software has +Y or +Z up, and hardly any turns a model on its head.
static pvy_up_prior make_prior(pvy_vec3 favored, double odds, double odds_of_opposite) {
    pvy_up_prior prior = {{1, 4.5, 4.5, 1, 1, 1}};
    prior.weights[pvy_nearest_direction(favored)] = odds;
    prior.weights[pvy_opposite(pvy_nearest_direction(favored))] = odds_of_opposite;
    return prior;
}

pvy_up_prior pvy_usual_up_prior(pvy_vec3 usual) {
    return make_prior(usual, 12, 0.37);
}

// Photogrammetry often leaves a scan in a camera's frame, which has -Y up.
pvy_up_prior pvy_scanned_up_prior(pvy_vec3 usual) {
    pvy_up_prior prior = make_prior(usual, 8, 1);
    prior.weights[4] = pvy_max(prior.weights[4], 4);
    return prior;
}

pvy_up_prior pvy_printed_up_prior(pvy_vec3 bed_normal) {
    return make_prior(bed_normal, 10000, 0.37);
}

pvy_status pvy_choose_up(const pvy_shape *shape, const pvy_up_prior *prior, pvy_vec3 *up,
                         double *confidence) {
    pvy_summary summary;
    if (!pvy_open_shape(shape, &summary) || !up) {
        return PVY_INVALID;
    }
    double *chances = summary.ups;
    double total = 0;
    int best = 0;
    for (int direction = 0; direction < 6; direction++) {
        double weight = prior ? prior->weights[direction] : 1;
        if (!(weight >= 0)) {
            return PVY_INVALID;
        }
        chances[direction] *= weight;
        total += chances[direction];
        best = chances[direction] > chances[best] ? direction : best;
    }
    if (!pvy_is_positive(total)) {
        return PVY_INVALID;
    }
    *up = pvy_direction(best);
    if (confidence) {
        *confidence = chances[best] / total;
    }
    return PVY_OK;
}
