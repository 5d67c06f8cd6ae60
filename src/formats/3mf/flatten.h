// Turning many small instances into a few meshes, for a file that has too many to keep apart.
#ifndef FORMATS_3MF_FLATTEN_H
#define FORMATS_3MF_FLATTEN_H

#include "scene/asset.h"

// Removes the nodes from `root` on, which must all lie below it. Adds meshes that draw the same, in
// the coordinates of its parent. They keep what a 3MF mesh has: triangles, colours and textures.
bool flatten_nodes(struct asset *asset, uint32_t root, slice *meshes, failure *why);

#endif
