// The colours of a section's caps.
#ifndef SCENE_CAP_COLOR_H
#define SCENE_CAP_COLOR_H

#include "scene/draw_list.h"

// Parts with consecutive ids get different colours, and none gets one near its surface's own. The
// list must have an instance of this part or of a later one.
rgba8 cap_color(const draw_list *list, uint32_t part);

#endif
