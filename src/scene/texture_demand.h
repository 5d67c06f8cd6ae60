// How much of each texture's detail a picture can show.
#ifndef SCENE_TEXTURE_DEMAND_H
#define SCENE_TEXTURE_DEMAND_H

#include "scene/draw_list.h"

// The least area of any surface that one pixel of any of the cameras can cover.
double least_pixel_area(const pvy_camera *cameras, size_t count);

// For each of the list's images: the least fraction of it that a pixel of that area covers, or
// HUGE_VAL if nothing is drawn with it. Released with free. Null if memory ran out.
double *find_pixel_footprints(const draw_list *list, double pixel_area);

#endif
