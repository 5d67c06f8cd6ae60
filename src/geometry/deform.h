// Morphing and linear blend skinning.
#ifndef GEOMETRY_DEFORM_H
#define GEOMETRY_DEFORM_H

#include "geometry/mesh.h"

typedef struct deformation {
    const float *morph_weights;
    size_t weight_count;
    const pvy_mat4 *joints; // Each is a joint's transform times its inverse bind matrix.
    size_t joint_count;     // 0 for no skinning.
} deformation;

// Makes a posed copy of a mesh that has a deformer. Primitives that the joints scale to nothing are
// left out. False if memory ran out; the copy must be freed either way.
bool mesh_deform(const struct mesh *mesh, const deformation *pose, struct mesh *posed);

#endif
