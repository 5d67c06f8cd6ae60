// From a scene to a draw list.
#ifndef SCENE_EVALUATE_H
#define SCENE_EVALUATE_H

#include "scene/draw_list.h"
#include "scene/scene.h"

// Lists the parts that show, posed at `time`. `wanted` has an item for each part and leaves out the
// false ones, or is null. On failure the list is empty.
bool scene_evaluate(const struct scene *scene, double time, const bool *wanted, draw_list *list,
                    failure *why);

#endif
