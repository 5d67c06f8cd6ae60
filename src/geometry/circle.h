// Fitting circles to the vertices that stand for them in a mesh.
#ifndef GEOMETRY_CIRCLE_H
#define GEOMETRY_CIRCLE_H

#include "geometry/transform.h"

// Radians. A polygon with longer sides than an octagon's is not taken for a circle.
#define WIDEST_CHORD 0.81

// Or an arc of one, which runs counter-clockwise about the axis.
struct circle {
    pvy_vec3 center, axis;
    pvy_vec3 start; // A unit vector toward the arc's first end.
    double radius, sweep;
    double sagitta; // How far inside it the middles of its chords may lie.
};

// A unit vector at a right angle to a unit axis.
pvy_vec3 any_perpendicular(pvy_vec3 axis);

// The least-squares circle (Kåsa, 1976) of three or more points as seen along a unit axis, through
// their mean. It has no sweep yet. Returns the greatest error in radius, as a fraction of that,
// which is NaN if the points are in line.
double fit_circle(const pvy_vec3 *points, size_t count, pvy_vec3 axis, struct circle *fitted);

// The part of a point's offset from the centre that is at a right angle to the axis.
static inline pvy_vec3 radial_offset(const struct circle *circle, pvy_vec3 point) {
    pvy_vec3 offset = pvy_subtract(point, circle->center);
    return pvy_add_scaled(offset, circle->axis, -pvy_dot(offset, circle->axis));
}

// Whether it is more likely a hole or a boss than a fillet.
static inline bool is_mostly_round(const struct circle *circle) {
    return circle->sweep > 0.6 * PVY_PI;
}

// The angle is from the start.
pvy_vec3 point_on_circle(const struct circle *circle, double angle);

// Whether the arc reaches that side of its centre, give or take a chord.
bool circle_reaches(const struct circle *circle, pvy_vec3 direction);

// False if the transform makes an ellipse of it.
bool transform_circle(const pvy_mat4 *transform, struct circle *circle);

#endif
