// A low level of detail (LOD) of a draw list's meshes, made on a thread of its own.
#ifndef SCENE_LOD_H
#define SCENE_LOD_H

#include "scene/draw_list.h"

typedef struct lod_job lod_job;

// Keeps about `fraction` of the primitives. It serves every draw list of the same scene, and leaves
// posed meshes out. Null if there is no memory or no thread for it.
lod_job *lod_start(const draw_list *list, double fraction);

// To take the place of the list's `meshes`. Null until they are made, and if that fails.
const struct mesh *lod_meshes(const lod_job *lod);

// Call it before the scene is freed. It waits for the mesh in hand.
void lod_free(lod_job *lod);

#endif
