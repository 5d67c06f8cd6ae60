// Whether a picture would show anything, so that a zoom can stop before the window goes blank.
#ifndef VIEWER_DETAIL_H
#define VIEWER_DETAIL_H

#include "render/look.h"
#include "scene/pick.h"

// False for an empty picture, or one filled by a single flat face of one colour. Rays are densest
// near `pixel`, where the user is zooming. Triangles' edges count as detail if they are drawn. A
// search that runs out of its budget returns true.
bool shows_detail(const picker *finder, const pvy_camera *camera, pvy_vec2 pixel,
                  const look_settings *settings);

#endif
