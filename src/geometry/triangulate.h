// Cutting a polygon into triangles that cover it and nothing else.
#ifndef GEOMETRY_TRIANGULATE_H
#define GEOMETRY_TRIANGULATE_H

#include "pivotry/vector.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Whether a triangle fan from the first corner is a valid triangulation, as it is for any convex
// polygon.
bool fan_will_do(const pvy_vec3 *outline, size_t count);

// Writes count - 2 triangles, with the outline's winding, as three corner indices each. The outline
// may be concave, slightly non-planar, or joined to its holes by bridge edges. A self-intersecting
// outline still gets that many triangles. False if memory ran out.
bool triangulate(const pvy_vec3 *outline, size_t count, uint32_t *triangles);

#endif
