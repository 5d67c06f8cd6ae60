// Interpolation between two cameras, for pvy_interpolate, paths and the controller's transitions.
#ifndef PIVOTRY_BLEND_H
#define PIVOTRY_BLEND_H

#include "pivotry/camera.h"
#include "pivotry/route_state.h"

// The least height of a perspective lens in a dolly zoom, as a fraction of its full height. The
// last step to orthographic is then too small to see, and the eye still near enough for float
// matrices.
static const double pvy_min_dolly_strength = 0.002;

static inline double pvy_mix(double from, double to, double t) {
    return from + (to - from) * t;
}

// Eases in and out.
static inline double pvy_smoothstep(double t) {
    return t * t * (3 - 2 * t);
}

// 0 while `length` is under a tenth of `reference`, rising smoothly to 1 at four tenths.
double pvy_ratio_weight(double length, double reference);

// Sets the lens's height, in the units of its edges, and interpolates its aspect ratio, shift and
// planes between the two cameras. `camera` must already have its distance and projection.
void pvy_blend_lens(const pvy_camera *from, const pvy_camera *to, double t, double height,
                    pvy_camera *camera);

// Plans a route that rotates the short way round. Both cameras must have the same viewport.
pvy_route pvy_plan_route(const pvy_camera *from, const pvy_camera *to);

// Unless `pivot` is null the camera orbits it, and the pivot moves in a straight line between its
// first and last positions in the picture.
pvy_camera pvy_camera_on_route(const pvy_camera *from, const pvy_camera *to, const pvy_route *route,
                               const pvy_vec3 *pivot, double t);

#endif
