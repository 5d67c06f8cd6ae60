// The library's private quaternion functions.
#ifndef PIVOTRY_ROTATION_H
#define PIVOTRY_ROTATION_H

#include "pivotry/vector.h"

static inline pvy_quat pvy_quat_normalized(pvy_quat q) {
    double length = sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    pvy_quat result = {q.x / length, q.y / length, q.z / length, q.w / length};
    return result;
}

// pi * (3 - sqrt(5)). Points that turn by it from one to the next spread evenly.
static const double pvy_golden_angle = 2.399963229728653;

// Inline versions of pvy_quat_multiply and pvy_rotate: in an update, passing their arguments
// through memory would take longer than their arithmetic.
static inline pvy_quat pvy_quat_product(pvy_quat second, pvy_quat first) {
    pvy_vec3 a = pvy_xyz(second.x, second.y, second.z);
    pvy_vec3 b = pvy_xyz(first.x, first.y, first.z);
    pvy_vec3 part = pvy_add_scaled(pvy_add_scaled(pvy_cross(a, b), b, second.w), a, first.w);
    pvy_quat result = {part.x, part.y, part.z, second.w * first.w - pvy_dot(a, b)};
    return pvy_quat_normalized(result);
}

static inline pvy_vec3 pvy_rotated(pvy_quat rotation, pvy_vec3 vector) {
    pvy_vec3 axis = pvy_xyz(rotation.x, rotation.y, rotation.z);
    pvy_vec3 swing = pvy_scale(pvy_cross(axis, vector), 2);
    return pvy_add(pvy_add_scaled(vector, swing, rotation.w), pvy_cross(axis, swing));
}

// The rotation that takes the world's axes to these three, which are orthonormal.
pvy_quat pvy_quat_from_axes(pvy_vec3 x, pvy_vec3 y, pvy_vec3 z);

// The orientation of the front view: the shortest turn from +Y to `up`.
pvy_quat pvy_front_orientation(pvy_vec3 up);

#endif
