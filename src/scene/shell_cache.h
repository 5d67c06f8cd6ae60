// The shells of a scene's meshes, each found when it is first needed.
#ifndef SCENE_SHELL_CACHE_H
#define SCENE_SHELL_CACHE_H

#include "geometry/shells.h"
#include "scene/draw_list.h"

// Zero-initialise it.
typedef struct shell_cache {
    ARRAY(mesh_shells *) meshes; // By their numbers in the list. Null until found.
} shell_cache;

// Finds the shells of all that the list draws. Every list must be of the same scene, and uncut;
// only posed meshes are done again. False if memory ran out.
bool shell_cache_update(shell_cache *cache, const draw_list *list);
void shell_cache_free(shell_cache *cache);

static inline const mesh_shells *shells_of(const shell_cache *cache, const instance *placed) {
    return cache->meshes.items[placed->mesh];
}

#endif
