// The way from one camera to another, for pvy_interpolate, paths and the controller's transitions.
#ifndef PIVOTRY_BLEND_H
#define PIVOTRY_BLEND_H

#include "pivotry/camera.h"
#include "pivotry/route_state.h"

// The least height of a perspective lens in a dolly zoom, as a fraction of the full one. The last
// step to orthographic is then too small to see, and the eye still near enough for float matrices.
static const double pvy_min_dolly_strength = 0.002;

static inline double pvy_mix(double from, double to, double t) {
    return from + (to - from) * t;
}

// Starts and stops gently.
static inline double pvy_smoothstep(double t) {
    return t * t * (3 - 2 * t);
}

// 0 while one length is under a tenth of another, rising smoothly to 1 at four tenths.
double pvy_ratio_weight(double length, double reference);

// Gives the lens `height` from bottom to top, in the units of its edges, and a shape and planes
// between those of the two. `camera` has its distance and its projection.
void pvy_blend_lens(const pvy_camera *from, const pvy_camera *to, double t, double height,
                    pvy_camera *camera);

// The short way round. The two cameras have one viewport.
pvy_route pvy_plan_route(const pvy_camera *from, const pvy_camera *to);

// `pivot`, unless null, is turned about: it goes straight between its two places in the picture.
pvy_camera pvy_camera_on_route(const pvy_camera *from, const pvy_camera *to, const pvy_route *route,
                               const pvy_vec3 *pivot, double t);

#endif
