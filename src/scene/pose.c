#include "scene/pose.h"

#include <stdlib.h>

static void apply_track(struct pose *pose, const struct node *node, const struct track *track,
                        double time) {
    const struct channel *channels = track->channels;
    trs local = track->rest;
    for (size_t axis = 0; axis < 3; axis++) {
        if (channels[TRANSLATION].key_count > 0) {
            local.translation[axis] = channel_value(&channels[TRANSLATION], time, axis);
        }
        if (channels[SCALE].key_count > 0) {
            local.scale[axis] = channel_value(&channels[SCALE], time, axis);
        }
    }
    if (channels[ROTATION].key_count > 0) {
        channel_rotation(&channels[ROTATION], time, local.rotation);
    }
    if (channels[TRANSLATION].key_count + channels[ROTATION].key_count + channels[SCALE].key_count >
        0) {
        pose->to_world[track->node] = trs_to_matrix(&local);
    }
    for (size_t i = 0; i < channels[MORPH_WEIGHTS].width && i < node->morph_weights.count; i++) {
        pose->morph_weights[node->morph_weights.first + i] =
            (float)channel_value(&channels[MORPH_WEIGHTS], time, i);
    }
}

bool pose_create(struct pose *pose, const struct asset *asset, const struct animation *animation,
                 double time) {
    const struct node *nodes = asset->nodes.items;
    *pose = (struct pose){calloc(asset->nodes.count + 1, sizeof(pvy_mat4)),
                          calloc(asset->morph_weights.count + 1, sizeof(float))};
    if (!pose->to_world || !pose->morph_weights) {
        return false;
    }
    for (size_t i = 0; i < asset->morph_weights.count; i++) {
        pose->morph_weights[i] = asset->morph_weights.items[i];
    }
    // The transforms are local at first. Parents come before their children.
    for (size_t i = 0; i < asset->nodes.count; i++) {
        pose->to_world[i] = nodes[i].transform;
    }
    for (size_t i = 0; animation && i < animation->tracks.count; i++) {
        const struct track *track = &animation->tracks.items[i];
        apply_track(pose, &nodes[track->node], track, time);
    }
    for (size_t i = 0; i < asset->nodes.count; i++) {
        if (nodes[i].parent != NO_INDEX) {
            pose->to_world[i] =
                pvy_mat4_multiply(pose->to_world[nodes[i].parent], pose->to_world[i]);
        }
    }
    return true;
}

void pose_free(struct pose *pose) {
    free(pose->to_world);
    free(pose->morph_weights);
}

bool *find_moving_parts(const struct asset *asset, const struct animation *animation) {
    const struct node *nodes = asset->nodes.items;
    bool *moving_nodes = calloc(asset->nodes.count + 1, sizeof(bool));
    bool *moving = moving_nodes ? calloc(asset->parts.count + 1, sizeof(bool)) : NULL;
    for (size_t i = 0; moving && i < animation->tracks.count; i++) {
        moving_nodes[animation->tracks.items[i].node] = true;
    }
    for (size_t i = 0; moving && i < asset->nodes.count; i++) {
        moving_nodes[i] |= nodes[i].parent != NO_INDEX && moving_nodes[nodes[i].parent];
    }
    for (size_t id = 0; moving && id < asset->parts.count; id++) {
        uint32_t node = asset->parts.items[id].node;
        moving[id] = moving_nodes[node];
        for (size_t i = 0; i < nodes[node].joints.count; i++) {
            moving[id] |= moving_nodes[asset->joints.items[nodes[node].joints.first + i].node];
        }
    }
    free(moving_nodes);
    return moving;
}
