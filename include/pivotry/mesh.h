/// Views of the host's triangles, lines and points, for the calls that look at a model's shape.
#ifndef PIVOTRY_MESH_H
#define PIVOTRY_MESH_H

#include "pivotry/bounds.h"

#include <stdint.h>

typedef enum pvy_primitive { PVY_TRIANGLES = 0, PVY_LINES = 1, PVY_POINTS = 2 } pvy_primitive;

typedef enum pvy_index_type { PVY_UINT32 = 0, PVY_UINT16 = 1 } pvy_index_type;

/// Start from pvy_triangle_mesh or pvy_point_cloud. A triangle's front is the side from which its
/// corners go counter-clockwise, before the transform. A primitive is skipped if it has an index
/// past the vertices, or a vertex that the set skips.
typedef struct pvy_mesh {
    pvy_point_set vertices;
    const void *indices; ///< Three, two or one for each primitive. Null takes vertices in order.
    size_t count;        ///< Primitives.
    pvy_primitive primitive;
    pvy_index_type index_type;
    size_t reserved[4];
} pvy_mesh;

/// `indices` may be null. Change `primitive` and `index_type` as needed.
PVY_API pvy_mesh pvy_triangle_mesh(pvy_point_set vertices, const uint32_t *indices,
                                   size_t triangle_count);
PVY_API pvy_mesh pvy_point_cloud(pvy_point_set points);

/// The bytes of scratch memory that a call on meshes needs, whatever their size: under 2 MiB. The
/// memory must be aligned as malloc's is. It need not be cleared, and holds nothing after the call.
PVY_API size_t pvy_scratch_size(void);

#endif
