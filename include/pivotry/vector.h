/// Vectors, rotations and matrices, with the little arithmetic that camera work needs.
#ifndef PIVOTRY_VECTOR_H
#define PIVOTRY_VECTOR_H

#include "pivotry/core.h"

#include <math.h>

#define PVY_PI 3.14159265358979323846

typedef struct pvy_vec2 {
    double x, y;
} pvy_vec2;

typedef struct pvy_vec3 {
    double x, y, z;
} pvy_vec3;

/// A rotation, as a unit quaternion. The identity is (0, 0, 0, 1).
typedef struct pvy_quat {
    double x, y, z, w;
} pvy_quat;

/// Column-major, for column vectors: the translation is m[12], m[13] and m[14].
typedef struct pvy_mat4 {
    double m[16];
} pvy_mat4;

/// The same layout in single precision, for a shader.
typedef struct pvy_mat4f {
    float m[16];
} pvy_mat4f;

static inline double pvy_radians(double degrees) {
    return degrees * (PVY_PI / 180);
}

static inline double pvy_degrees(double radians) {
    return radians * (180 / PVY_PI);
}

static inline pvy_vec2 pvy_xy(double x, double y) {
    pvy_vec2 result = {x, y};
    return result;
}

static inline pvy_vec3 pvy_xyz(double x, double y, double z) {
    pvy_vec3 result = {x, y, z};
    return result;
}

static inline pvy_vec3 pvy_add(pvy_vec3 a, pvy_vec3 b) {
    return pvy_xyz(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline pvy_vec3 pvy_subtract(pvy_vec3 a, pvy_vec3 b) {
    return pvy_xyz(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline pvy_vec3 pvy_scale(pvy_vec3 vector, double factor) {
    return pvy_xyz(vector.x * factor, vector.y * factor, vector.z * factor);
}

/// start + direction * amount.
static inline pvy_vec3 pvy_add_scaled(pvy_vec3 start, pvy_vec3 direction, double amount) {
    return pvy_add(start, pvy_scale(direction, amount));
}

static inline double pvy_dot(pvy_vec3 a, pvy_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline pvy_vec3 pvy_cross(pvy_vec3 a, pvy_vec3 b) {
    return pvy_xyz(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double pvy_length(pvy_vec3 vector) {
    return sqrt(pvy_dot(vector, vector));
}

/// Normalises a vector. A zero vector stays zero.
static inline pvy_vec3 pvy_unit(pvy_vec3 vector) {
    double length = pvy_length(vector);
    return length > 0 ? pvy_xyz(vector.x / length, vector.y / length, vector.z / length) : vector;
}

/// The quaternion that rotates by `angle` about `axis`, counter-clockwise as seen from the axis's
/// tip. The axis may have any length; a zero axis gives no rotation.
PVY_API pvy_quat pvy_quat_about(pvy_vec3 axis, double angle);

/// The rotation `first` followed by `second`, renormalised.
PVY_API pvy_quat pvy_quat_multiply(pvy_quat second, pvy_quat first);

PVY_API pvy_quat pvy_quat_inverse(pvy_quat rotation);

PVY_API pvy_vec3 pvy_rotate(pvy_quat rotation, pvy_vec3 vector);

PVY_API pvy_mat4 pvy_mat4_identity(void);

/// The transform `first` followed by `second`.
PVY_API pvy_mat4 pvy_mat4_multiply(pvy_mat4 second, pvy_mat4 first);

PVY_API pvy_mat4f pvy_mat4_to_float(pvy_mat4 matrix);

/// Applies an affine transform to a point. The matrix's last row is not read.
static inline pvy_vec3 pvy_transform(const pvy_mat4 *matrix, pvy_vec3 point) {
    const double *m = matrix->m;
    return pvy_xyz(m[0] * point.x + m[4] * point.y + m[8] * point.z + m[12],
                   m[1] * point.x + m[5] * point.y + m[9] * point.z + m[13],
                   m[2] * point.x + m[6] * point.y + m[10] * point.z + m[14]);
}

#endif
