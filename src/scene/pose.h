// Where an asset's nodes are, at rest or at one moment of an animation.
#ifndef SCENE_POSE_H
#define SCENE_POSE_H

#include "scene/asset.h"

struct pose {
    pvy_mat4 *to_world;   // For each node.
    float *morph_weights; // In place of the asset's.
};

// `animation` may be null. False if memory ran out; the pose must be freed either way.
bool pose_create(struct pose *pose, const struct asset *asset, const struct animation *animation,
                 double time);
void pose_free(struct pose *pose);

// For each part, whether the animation moves or deforms it. Released with free. Null if memory ran
// out.
bool *find_moving_parts(const struct asset *asset, const struct animation *animation);

#endif
