// From one glTF primitive to a mesh, in its rest pose.
#ifndef FORMATS_GLTF_PRIMITIVE_H
#define FORMATS_GLTF_PRIMITIVE_H

#include "formats/gltf/document.h"

typedef struct gltf_pose {
    const json_t *morph_weights;
    // Each takes a vertex to the world. With none, the mesh stays in its own coordinates.
    const pvy_mat4 *joints;
    size_t joint_count;
} gltf_pose;

// What the JSON claims that the primitive draws.
size_t gltf_claimed_primitives(const gltf *file, const json_t *primitive);

// Adds one mesh to the scene, even if it draws nothing.
bool gltf_add_primitive(gltf *file, const json_t *primitive, const gltf_pose *pose);

#endif
