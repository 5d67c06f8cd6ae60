// A low level of detail (LOD) of a draw list, made on a thread of its own: a simpler copy of each
// mesh, and for a list of very many instances a proxy of them all.
#ifndef SCENE_LOD_H
#define SCENE_LOD_H

#include "scene/draw_list.h"

enum { FEWEST_IN_PROXY = 2000 }; // Instances.

typedef struct lod_job lod_job;

// Keeps about `fraction` of the primitives. The meshes serve every draw list of the same scene, and
// leave posed ones out. Null if there is no memory or no thread for it.
lod_job *lod_start(const draw_list *list, double fraction);

// All of these accept null.

// Whether its first work is still under way.
bool lod_is_pending(const lod_job *lod);

// To take the place of the list's `meshes`. Null until they are made, and if that fails.
const struct mesh *lod_meshes(const lod_job *lod);

// To take the place of all the instances of those. Null until it is made, and while it is outdated.
const struct mesh *lod_proxy(const lod_job *lod);

// Call it when the list has changed. The proxy is outdated if the instances are not as they were.
void lod_note_list(lod_job *lod, const draw_list *list);

// Frees an outdated proxy and starts on another, unless the job is busy.
void lod_renew(lod_job *lod, const draw_list *list);

// Call it before the scene is freed. It waits for the mesh in hand.
void lod_free(lod_job *lod);

#endif
