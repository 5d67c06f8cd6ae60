// Whether a picture would show anything, so that a zoom can stop before the window goes blank.
#ifndef VIEWER_DETAIL_H
#define VIEWER_DETAIL_H

#include "scene/pick.h"

// False for a picture of nothing, or of one plain, flat face. It looks hardest near `pixel`, where
// a small feature is what the user is zooming at. With `edges`, every triangle shows. A search
// that runs out of its budget says true.
bool shows_detail(const picker *finder, const pvy_camera *camera, pvy_vec2 pixel, bool edges);

#endif
