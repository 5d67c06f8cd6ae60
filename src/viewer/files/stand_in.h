// A rough copy of a scene, made on a thread of its own, to draw while the whole is too slow.
#ifndef VIEWER_FILES_STAND_IN_H
#define VIEWER_FILES_STAND_IN_H

#include "scene/scene.h"

typedef struct stand_in stand_in;

// Keeps about `share` of the primitives. Null if there is no memory or no thread for it.
stand_in *stand_in_start(const scene *model, double share);

// Null until it is made, and if that fails. It borrows all but its meshes from the model.
const scene *stand_in_scene(const stand_in *rough);

// Before the model is freed. It waits for the mesh in hand.
void stand_in_free(stand_in *rough);

#endif
