// Tells the names in a file from those that Assimp makes up.
#ifndef IMPORT_NAMES_H
#define IMPORT_NAMES_H

#include "import/source.h"

// The node's name, or "" if Assimp made it up.
const char *own_node_name(const source_model *source, const struct aiNode *node);

// The same for an animation.
const char *own_clip_name(const source_model *source, const struct aiAnimation *animation);

// Assimp splits the transform of an FBX node with pivots into a chain of helper nodes above it.
// This is the helper's role in the chain, such as "PreRotation", or null for any other node.
const char *fbx_helper_role(const struct aiNode *node);

#endif
