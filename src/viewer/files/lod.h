// A rough copy of a scene, made on a thread of its own, to draw while the whole is too slow.
#ifndef VIEWER_FILES_LOD_H
#define VIEWER_FILES_LOD_H

#include "scene/scene.h"

typedef struct lod_job lod_job;

// Keeps about `share` of the primitives. Null if there is no memory or no thread for it.
lod_job *lod_start(const scene *model, double fraction);

// Null until it is made, and if that fails. It borrows all but its meshes from the model.
const scene *lod_scene(const lod_job *lod);

// Before the model is freed. It waits for the mesh in hand.
void lod_free(lod_job *lod);

#endif
