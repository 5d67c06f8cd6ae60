// Each node's meshes as one glTF mesh, which nodes with the same meshes share.
#ifndef IMPORT_MESHES_H
#define IMPORT_MESHES_H

#include "import/bind_pose.h"

// With their skins. The nodes must have been written.
void write_meshes(glb *file, const hierarchy *tree, bind_pose *pose);

// How many morph targets the node's glTF mesh has: none unless the scene has animations.
unsigned count_targets(const hierarchy *tree, const struct aiNode *node);

#endif
