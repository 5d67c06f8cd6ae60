// The small neural network that scores a pose by its features: one hidden layer of rectified linear
// units. `make weights` trains it, and writes weights.h.
#ifndef PIVOTRY_SHAPE_NETWORK_H
#define PIVOTRY_SHAPE_NETWORK_H

#include "pose_features.h"

enum { PVY_UNITS = 64 };

// One feature's weights, in steps of `scale`.
typedef struct pvy_input_weights {
    float mean, scale;
    int8_t steps[PVY_UNITS];
} pvy_input_weights;

typedef struct pvy_network {
    pvy_input_weights inputs[PVY_FEATURES];
    float biases[PVY_UNITS], up_outputs[PVY_UNITS], front_outputs[PVY_UNITS];
} pvy_network;

// Logits: the logarithms of likelihoods, plus a constant.
typedef struct pvy_pose_scores {
    float up;    // An axis's likelihood is the sum over its four poses.
    float front; // Among the four poses with the same up.
} pvy_pose_scores;

static inline pvy_pose_scores pvy_score_pose(const pvy_network *network,
                                             const float features[PVY_FEATURES]) {
    float sums[PVY_UNITS];
    memcpy(sums, network->biases, sizeof sums);
    for (int feature = 0; feature < PVY_FEATURES; feature++) {
        const pvy_input_weights *input = &network->inputs[feature];
        float value = (features[feature] - input->mean) * input->scale;
        for (int unit = 0; unit < PVY_UNITS; unit++) {
            sums[unit] += value * (float)input->steps[unit];
        }
    }
    pvy_pose_scores scores = {0, 0};
    for (int unit = 0; unit < PVY_UNITS; unit++) {
        scores.up += pvy_max_float(sums[unit], 0) * network->up_outputs[unit];
        scores.front += pvy_max_float(sums[unit], 0) * network->front_outputs[unit];
    }
    return scores;
}

#endif
