// The flat faces that close what a section has cut open.
#ifndef SCENE_CAPS_H
#define SCENE_CAPS_H

#include "scene/seams.h"

// Makes a cap for each closed body with instances that cross the list's plane, which must not have
// been trimmed yet. The meshes and their area are added to the list, and their instances to `caps`,
// in the order of their parts. False if memory ran out.
bool make_caps(draw_list *list, const shell_cache *cache, const seams *joins, instance_list *caps);

#endif
