// Cutting a polygon into triangles that cover it and nothing else.
#ifndef GEOMETRY_TRIANGULATE_H
#define GEOMETRY_TRIANGULATE_H

#include "pivotry/vector.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Whether the fan from the first corner is right already, as it is for any convex polygon.
bool fan_will_do(const pvy_vec3 *outline, size_t count);

// Writes count - 2 triangles, wound as the outline is, as three corner numbers each. The outline
// may be concave, a little warped, or joined to its holes by slits. One that crosses itself still
// gets that many triangles. False if memory ran out.
bool triangulate(const pvy_vec3 *outline, size_t count, uint32_t *triangles);

#endif
