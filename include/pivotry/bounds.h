/// The box and the smallest sphere around points that stay in the host's own buffers.
#ifndef PIVOTRY_BOUNDS_H
#define PIVOTRY_BOUNDS_H

#include "pivotry/core.h"
#include "pivotry/vector.h"

#include <stddef.h>

typedef enum pvy_scalar { PVY_FLOAT = 0, PVY_DOUBLE = 1 } pvy_scalar;

typedef struct pvy_inliers pvy_inliers; ///< See outliers.h.

/// A view of a vertex buffer. Start from pvy_float_points or pvy_double_points. Points that are not
/// finite are skipped.
typedef struct pvy_point_set {
    const void *data;          ///< The first point's x, followed by y and z. Any alignment.
    size_t count;              ///< Points.
    size_t stride;             ///< Bytes from one point to the next. At least a point's size.
    const pvy_mat4 *transform; ///< An affine transform into the world, or null for none.
    pvy_scalar scalar;
    const pvy_inliers *inliers; ///< Points outside it are skipped. Null for none.
    size_t reserved[2];
} pvy_point_set;

/// An axis-aligned bounding box (AABB).
typedef struct pvy_box {
    pvy_vec3 min, max;
} pvy_box;

typedef struct pvy_sphere {
    pvy_vec3 center;
    double radius;
} pvy_sphere;

/// A set of tightly packed points with no transform. Change `stride` and `transform` as needed.
PVY_API pvy_point_set pvy_float_points(const float *coordinates, size_t count);
PVY_API pvy_point_set pvy_double_points(const double *coordinates, size_t count);

/// The box around the points of all the sets. Returns PVY_EMPTY if none is finite.
PVY_API pvy_status pvy_bounding_box(const pvy_point_set *sets, size_t set_count, pvy_box *box);

/// The smallest sphere around the points of all the sets, exact up to rounding. The points may be
/// in any order, and are read a few times. Returns PVY_EMPTY if none is finite.
PVY_API pvy_status pvy_bounding_sphere(const pvy_point_set *sets, size_t set_count,
                                       pvy_sphere *sphere);

PVY_API pvy_vec3 pvy_box_center(pvy_box box);
PVY_API double pvy_box_diagonal(pvy_box box);

/// Corner 0 to 7. Bits 0, 1 and 2 of `corner` choose the maximum x, y and z.
PVY_API pvy_vec3 pvy_box_corner(pvy_box box, int corner);

#endif
