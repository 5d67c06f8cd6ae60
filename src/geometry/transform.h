// Affine transforms and boxes, beyond what the camera library has.
#ifndef GEOMETRY_TRANSFORM_H
#define GEOMETRY_TRANSFORM_H

#include "geometry/mesh.h"
#include "pivotry/bounds.h"

#include <stdbool.h>

// Scales, then rotates by a quaternion (x, y, z, w) of any length, then translates.
typedef struct trs {
    double translation[3], rotation[4], scale[3];
} trs;

#define IDENTITY_TRS ((trs){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})

// Columns 0 to 2 are the axes, and 3 is the translation.
static inline pvy_vec3 matrix_column(const pvy_mat4 *transform, size_t number) {
    const double *entries = &transform->m[4 * number];
    return pvy_xyz(entries[0], entries[1], entries[2]);
}

pvy_mat4 trs_to_matrix(const trs *transform);

// Any shear is lost.
trs matrix_to_trs(const pvy_mat4 *transform);

// The factor for volumes. It is negative for a mirror.
double determinant(const pvy_mat4 *transform);

// Whether its determinant is negative, so that it reverses the winding of triangles.
bool mirrors(const pvy_mat4 *transform);

// Whether it only turns, mirrors, moves and scales alike along every axis.
bool keeps_shapes(const pvy_mat4 *transform);

// Whether it scales everything to one point, which is how files often hide a thing.
bool collapses(const pvy_mat4 *transform);

// The factor for lengths, as the root of their mean square along the axes.
double mean_scale(const pvy_mat4 *transform);

static inline pvy_vec3 transform_direction(const pvy_mat4 *transform, pvy_vec3 direction) {
    return pvy_add_scaled(pvy_add_scaled(pvy_scale(matrix_column(transform, 0), direction.x),
                                         matrix_column(transform, 1), direction.y),
                          matrix_column(transform, 2), direction.z);
}

struct tangent transform_tangent(const pvy_mat4 *transform, struct tangent stored);

// The matrix that keeps normals at a right angle to a surface that `transform` moves. Its entries
// are at most 1, so it does not keep their length.
pvy_mat4 normal_transform(const pvy_mat4 *transform);

#define EMPTY_BOX ((pvy_box){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}})

static inline pvy_box box_union(pvy_box a, pvy_box b) {
    return (pvy_box){{b.min.x < a.min.x ? b.min.x : a.min.x, b.min.y < a.min.y ? b.min.y : a.min.y,
                      b.min.z < a.min.z ? b.min.z : a.min.z},
                     {b.max.x > a.max.x ? b.max.x : a.max.x, b.max.y > a.max.y ? b.max.y : a.max.y,
                      b.max.z > a.max.z ? b.max.z : a.max.z}};
}

static inline pvy_box box_with_point(pvy_box box, pvy_vec3 point) {
    return box_union(box, (pvy_box){point, point});
}

// The box around a box that has been moved.
pvy_box transform_box(const pvy_mat4 *transform, pvy_box box);

#endif
