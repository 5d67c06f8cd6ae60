// Putting several files' assets together as one.
#ifndef SCENE_MERGE_H
#define SCENE_MERGE_H

#include "scene/asset.h"

// Moves all of `added` into `whole`, which starts zeroed, under a new root node of this name.
// `added` is freed, even on failure. Call asset_find_parts after the last one.
//
// The whole takes the up axis of the first asset, and the unit of the first that has one. Later
// units are converted to that. Animations of one name become one, so that they play together.
bool asset_merge(struct asset *whole, struct asset *added, const char *name, failure *why);

#endif
