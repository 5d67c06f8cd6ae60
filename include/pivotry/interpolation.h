/// Interpolation between two cameras, and along a path of keyframes.
///
/// The result has the viewport of the first camera. Its near and far planes are interpolated
/// without regard to the model: follow with pvy_fit_planes_to_box.
#ifndef PIVOTRY_INTERPOLATION_H
#define PIVOTRY_INTERPOLATION_H

#include "pivotry/camera.h"

#include <stddef.h>

/// The camera at `t`, from 0 to 1, between two cameras, with no easing. The path rotates the short
/// way round, keeps a level horizon level, and zooms out on the way between distant close-ups. It
/// rotates about the target if both cameras share one, and about the eye if they share that.
/// Between two projections it is a dolly zoom. `result` may be either input.
PVY_API pvy_status pvy_interpolate(const pvy_camera *from, const pvy_camera *to, double t,
                                   pvy_camera *result);

typedef struct pvy_keyframe {
    double time; ///< In any unit.
    pvy_camera camera;
} pvy_keyframe;

/// The camera at `time` on a smooth path that passes through each keyframe without stopping. Before
/// the first keyframe and after the last, the camera is still. The eye follows a spline through the
/// keyframes' eyes, unless their targets nearly agree: then it orbits. An eye or a direction that
/// two neighbours share stays still between them, so a repeated camera makes a pause with an ease
/// in and out.
///
/// The keyframes need one projection and one `world_up`, and times that increase. Only those around
/// `time` are read and checked. Returns PVY_EMPTY if there is none.
PVY_API pvy_status pvy_interpolate_path(const pvy_keyframe *keyframes, size_t count, double time,
                                        pvy_camera *result);

#endif
