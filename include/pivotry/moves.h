/// Zoom, pan, orbit and roll. They leave the near and far planes alone: follow a move with
/// pvy_fit_planes_to_box or pvy_fit_planes_to_sphere.
#ifndef PIVOTRY_MOVES_H
#define PIVOTRY_MOVES_H

#include "pivotry/camera.h"

typedef enum pvy_orbit_style {
    PVY_ORBIT_TURNTABLE = 0, ///< Yaw is about the world's up, so the horizon stays level.
    PVY_ORBIT_FREE = 1       ///< Yaw is about the camera's up, as on a trackball.
} pvy_orbit_style;

/// Multiplies the distance to the target by `factor`, so 0.9 moves in by 10% and 1 / 0.9 undoes
/// it. The distance is kept from `min_distance` to `max_distance`; 0 and INFINITY set no limit.
/// An orthographic lens scales with the distance.
PVY_API pvy_status pvy_zoom(pvy_camera *camera, double factor, double min_distance,
                            double max_distance);

/// As pvy_zoom, but `point` keeps its pixel instead of the target. In orthographic the target moves
/// only sideways, whatever the point's depth.
PVY_API pvy_status pvy_zoom_toward(pvy_camera *camera, pvy_vec3 point, double factor,
                                   double min_distance, double max_distance);

/// Moves eye and target along the camera's right and up, in model units.
PVY_API pvy_status pvy_pan(pvy_camera *camera, double right, double up);

/// Pans until `point` appears at `pixel`. Returns PVY_BEHIND where pvy_project would.
PVY_API pvy_status pvy_pan_to_pixel(pvy_camera *camera, pvy_vec3 point, pvy_vec2 pixel);

/// Turns the camera about `pivot`, or about the target if that is null. The pivot keeps its pixel.
/// A positive yaw carries an upright camera's eye to its right and a positive pitch carries it up,
/// straight over the pole if it goes that far.
PVY_API pvy_status pvy_orbit(pvy_camera *camera, const pvy_vec3 *pivot, double yaw, double pitch,
                             pvy_orbit_style style);

/// Rolls the camera about an axis that is parallel to the view axis and passes through `pivot`, or
/// through the target if `pivot` is null. A positive angle turns the picture clockwise.
PVY_API pvy_status pvy_roll(pvy_camera *camera, const pvy_vec3 *pivot, double angle);

#endif
