/// Setting a camera's lens and viewport.
#ifndef PIVOTRY_LENS_H
#define PIVOTRY_LENS_H

#include "pivotry/camera.h"

/// Sets the viewport's size in pixels. The lens keeps its height, and widens or narrows so that
/// pixels keep their aspect ratio.
PVY_API pvy_status pvy_set_viewport(pvy_camera *camera, double width, double height);

/// A centred perspective lens with square pixels and a vertical field of view between 0 and pi.
PVY_API pvy_status pvy_set_perspective(pvy_camera *camera, double field_of_view);

/// A perspective lens from the edges of the near rectangle, which may be off-centre, and the
/// depths of the two planes, all in model units. `far_plane` may be INFINITY.
PVY_API pvy_status pvy_set_frustum(pvy_camera *camera, double left, double right, double bottom,
                                   double top, double near_plane, double far_plane);

/// A centred orthographic lens with square pixels that shows `height` model units.
PVY_API pvy_status pvy_set_orthographic(pvy_camera *camera, double height);

/// The angle between the picture's top and bottom edges. 0 in orthographic.
PVY_API double pvy_field_of_view(const pvy_camera *camera);

/// How far the picture's centre lies to the right of the view axis and above it, as fractions of
/// the picture's width and height. Setting it keeps the picture's scale.
PVY_API pvy_vec2 pvy_lens_shift(const pvy_camera *camera);
PVY_API pvy_status pvy_set_lens_shift(pvy_camera *camera, pvy_vec2 shift);

#endif
