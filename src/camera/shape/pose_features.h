// The measures, rearranged for one guess at the model's up and front.
#ifndef PIVOTRY_SHAPE_POSE_FEATURES_H
#define PIVOTRY_SHAPE_POSE_FEATURES_H

#include "measures.h"

// A pose is an up direction and a front direction at a right angle to it.
enum { PVY_POSES = 24, PVY_FEATURES = 336 };

static inline int pvy_pose_up(int pose) {
    return pose / 4;
}

static inline int pvy_pose_front(int pose) {
    return (pvy_pose_up(pose) + 1 + pose % 2) % 3 + (pose & 2 ? 3 : 0);
}

// Left and right are folded together, so a model and its mirror image have the same features.
// Changing the features calls for `make weights`.
void pvy_list_features(const pvy_measures *measures, int pose, float features[PVY_FEATURES]);

#endif
