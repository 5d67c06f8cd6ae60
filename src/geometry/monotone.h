// Triangulating a polygon in n log n time whatever its shape, at the price of long, thin triangles.
#ifndef GEOMETRY_MONOTONE_H
#define GEOMETRY_MONOTONE_H

#include "pivotry/vector.h"

#include <stdbool.h>
#include <stdint.h>

// As triangulate, for a counter-clockwise outline in the plane.
bool triangulate_by_sweep(const pvy_vec2 *points, uint32_t count, uint32_t *triangles);

#endif
