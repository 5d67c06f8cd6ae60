// From a scene to a draw list.
#ifndef SCENE_EVALUATE_H
#define SCENE_EVALUATE_H

#include "scene/draw_list.h"
#include "scene/scene.h"

// Lists the parts that show, posed at `time` and cut by the section. `wanted` has an item for each
// part and leaves out the false ones and all caps, or is null. On failure the list is empty.
bool scene_evaluate(const struct scene *scene, double time, const bool *wanted, draw_list *list,
                    failure *why);

// These two are at the scene's own time. A preview has its caps but is not trimmed, and so is quick
// enough to follow a drag. It has the uncut box and no point sets, and is only for OpenGL to draw.
bool scene_evaluate_uncut(const struct scene *scene, draw_list *list, failure *why);
bool scene_evaluate_preview(const struct scene *scene, draw_list *list, failure *why);

#endif
