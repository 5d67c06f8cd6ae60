// A glTF file's animations.
#ifndef FORMATS_GLTF_ANIMATIONS_H
#define FORMATS_GLTF_ANIMATIONS_H

#include "formats/gltf/nodes.h"

// Adds each one's name and length to the asset, and its tracks if the reading wants keyframes. A
// channel that cannot be read is left out with a warning. Sets the nodes' `morphs`. False if memory
// ran out.
bool gltf_add_animations(gltf *file, gltf_node *nodes);

#endif
