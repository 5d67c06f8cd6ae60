// With no animation, a skinned mesh is shown as it was modelled, whatever pose its bones were saved
// in. glTF always applies a skin, so a joint that rests elsewhere is replaced by a child of its
// own: at rest that lies where the joint was bound, and every clip puts it back on the joint.
#ifndef IMPORT_BIND_POSE_H
#define IMPORT_BIND_POSE_H

#include "import/glb.h"
#include "import/hierarchy.h"

typedef struct bind_joint {
    uint32_t number; // Its glTF node.
    pvy_mat4 to_world;
} bind_joint;

typedef struct bind_pose {
    glb *file;
    const hierarchy *tree;
    ARRAY(bind_joint) added;
    uint32_t *latest; // For each node, 1 more than the place in `added` of its latest, or 0.
} bind_pose;

bind_pose make_bind_pose(glb *file, const hierarchy *tree);
void free_bind_pose(bind_pose *pose);

// The glTF node to list in the skin of `owner` for this joint.
uint32_t joint_in_bind_pose(bind_pose *pose, uint32_t joint, const pvy_mat4 *inverse_bind,
                            const tree_node *owner);

// To be called once the clips are written.
void leave_bind_pose_in_clips(const bind_pose *pose);

#endif
