// Where a pixel's ray meets a triangle in view space, after Woop, Benthin and Wald (2013).
#ifndef RENDER_RAYS_H
#define RENDER_RAYS_H

#include "pivotry/vector.h"

#include <stdbool.h>

// Shears a point so that the ray becomes the z axis. `ray` is in the units of the lens's edges, and
// `perspective` is 1 or 0.
static inline pvy_vec3 shear_to_ray(pvy_vec3 point, pvy_vec2 ray, double perspective) {
    double w = (1 - perspective) - perspective * point.z;
    return pvy_xyz(point.x - ray.x * w, point.y - ray.y * w, point.z);
}

// They are NaN for a line or a point.
static inline pvy_vec3 barycentrics_on_axis(const pvy_vec3 at[3]) {
    pvy_vec3 areas = {at[1].x * at[2].y - at[1].y * at[2].x, at[2].x * at[0].y - at[2].y * at[0].x,
                      at[0].x * at[1].y - at[0].y * at[1].x};
    return pvy_scale(areas, 1 / (areas.x + areas.y + areas.z));
}

static inline bool is_inside(pvy_vec3 weights) {
    return (weights.x >= 0) & (weights.y >= 0) & (weights.z >= 0);
}

static inline pvy_vec3 blend(const pvy_vec3 values[3], pvy_vec3 weights) {
    return pvy_add_scaled(pvy_add_scaled(pvy_scale(values[0], weights.x), values[1], weights.y),
                          values[2], weights.z);
}

#endif
