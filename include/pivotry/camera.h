/// The camera: its pose and lens, and the mapping between points and pixels.
#ifndef PIVOTRY_CAMERA_H
#define PIVOTRY_CAMERA_H

#include "pivotry/core.h"
#include "pivotry/vector.h"

#include <stdint.h>

typedef enum pvy_projection { PVY_PERSPECTIVE = 0, PVY_ORTHOGRAPHIC = 1 } pvy_projection;

/// The view frustum, measured from the view axis. lens.h has the calls that set it.
typedef struct pvy_lens {
    pvy_projection projection;
    /// The picture's edges. In perspective they are slopes (offset over depth), so they stay as
    /// they are when the near plane moves. In orthographic they are in model units.
    double left, right, bottom, top;
    double near_plane; ///< Depth in model units. Above 0 in perspective, any in orthographic.
    double far_plane;  ///< Depth in model units. May be INFINITY in perspective.
} pvy_lens;

/// A camera looks down its own -Z, with +Y up. Start from pvy_default_camera. A copy of the struct
/// is a saved view.
typedef struct pvy_camera {
    pvy_vec3 eye;         ///< Position, in model units.
    pvy_quat orientation; ///< A unit quaternion that rotates camera space into world space.
    double distance;      ///< From the eye to the target, in model units. Above 0.
    pvy_vec3 world_up;    ///< The unit axis that a turntable turns about.
    pvy_lens lens;
    double width, height; ///< The viewport, in pixels. Change it with pvy_set_viewport.
    double reserved[4];
} pvy_camera;

typedef struct pvy_ray {
    pvy_vec3 origin;
    pvy_vec3 direction; ///< Unit length.
} pvy_ray;

/// At (0, 0, 1) and looking at the origin, with +Y up, a 30 degree lens, planes at 0.01 and 100,
/// and 512 by 512 pixels.
PVY_API pvy_camera pvy_default_camera(void);

/// PVY_OK if every field is in its range, and then all the camera's matrices are finite. Sizes run
/// from 1e-150 to 1e150. Call it after editing or loading a camera.
PVY_API pvy_status pvy_check_camera(const pvy_camera *camera);

/// The point on the view axis at the camera's distance.
PVY_API pvy_vec3 pvy_target(const pvy_camera *camera);

/// The camera's own unit axes, in the world.
PVY_API pvy_vec3 pvy_right(const pvy_camera *camera);
PVY_API pvy_vec3 pvy_up(const pvy_camera *camera);
PVY_API pvy_vec3 pvy_forward(const pvy_camera *camera);

/// Puts the camera at `eye`, looking at `target`, with `up` as near to the top of the picture as it
/// can be. Looking straight along `up` gives the roll of the top or bottom view for that axis.
/// `world_up` is unchanged. Returns PVY_INVALID if eye and target coincide or `up` is zero.
PVY_API pvy_status pvy_look_at(pvy_camera *camera, pvy_vec3 eye, pvy_vec3 target, pvy_vec3 up);

/// Sets the axis, of any length but zero, that views and turntable orbits refer to. The camera does
/// not move: follow with pvy_set_view to level it.
PVY_API pvy_status pvy_set_world_up(pvy_camera *camera, pvy_vec3 up);

/// Turns the camera about its target to an upright view. A positive azimuth moves the eye to the
/// front view's right, and a positive elevation raises it. The front view, (0, 0), has the eye on
/// +Z when up is +Y or either X, on -Y when up is +Z, on -Z for -Y, and on +Y for -Z.
PVY_API pvy_status pvy_set_view(pvy_camera *camera, double azimuth, double elevation);

/// Turns the camera about its target to one of `count` upright views from all round, for a data
/// set. They lie on a Fibonacci spiral from the top down, so each stands for an equal area of the
/// sphere. `index` counts from 0.
PVY_API pvy_status pvy_set_view_around(pvy_camera *camera, int index, int count);

/// As pvy_set_view_around, over the band between two elevations from -pi / 2 to pi / 2. Equal
/// elevations give a ring in equal steps. Each `seed` turns and shifts the spiral by its own
/// amount, the same on every platform; 0 leaves it as pvy_set_view_around has it.
PVY_API pvy_status pvy_set_view_in_band(pvy_camera *camera, int index, int count,
                                        double min_elevation, double max_elevation, uint32_t seed);

/// The angles, each from -pi to pi, that pvy_set_view would take. An elevation beyond pi / 2 means
/// that the camera has gone over a pole and is upside down. Either output may be null.
PVY_API void pvy_view_angles(const pvy_camera *camera, double *azimuth, double *elevation);

/// How far a point lies in front of the eye, along the view axis. Negative behind it.
PVY_API double pvy_depth_of(const pvy_camera *camera, pvy_vec3 point);

/// Where a point appears, which may be outside the viewport. In perspective, returns PVY_BEHIND
/// for a point that is not in front of the eye.
PVY_API pvy_status pvy_project(const pvy_camera *camera, pvy_vec3 point, pvy_vec2 *pixel);

/// The point that appears at `pixel` and has this depth (see pvy_depth_of).
PVY_API pvy_vec3 pvy_unproject(const pvy_camera *camera, pvy_vec2 pixel, double depth);

/// The ray through a pixel. It starts at the eye in perspective, and on the near plane in
/// orthographic, where things behind the eye can be in view.
PVY_API pvy_ray pvy_pixel_ray(const pvy_camera *camera, pvy_vec2 pixel);

/// The height of one pixel at a depth, in model units.
PVY_API double pvy_pixel_size(const pvy_camera *camera, double depth);

#endif
