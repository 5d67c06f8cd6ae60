// A bounding volume hierarchy over 2D points, which tests whether any point lies in a triangle.
#ifndef GEOMETRY_POINT_TREE_H
#define GEOMETRY_POINT_TREE_H

#include "pivotry/vector.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct rectangle {
    pvy_vec2 min, max;
} rectangle;

typedef struct point_tree {
    rectangle *nodes; // Node n has the children 2n and 2n + 1. The root is 1.
    size_t first_leaf;
    uint32_t *ranks; // Each point's index among the leaves.
    size_t visits;   // To nodes, by all tests so far.
} point_tree;

// Twice the triangle's signed area, positive if its winding is counter-clockwise.
static inline double orient2d(pvy_vec2 a, pvy_vec2 b, pvy_vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// Whether the outline stands still or turns straight back at `b`.
static inline bool is_spike(pvy_vec2 a, pvy_vec2 b, pvy_vec2 c) {
    return orient2d(a, b, c) == 0 && (a.x - b.x) * (c.x - b.x) + (a.y - b.y) * (c.y - b.y) >= 0;
}

// False if memory ran out. The tree must be freed either way.
bool point_tree_build(point_tree *tree, const pvy_vec2 *points, size_t count);

void point_tree_remove(point_tree *tree, size_t point);

// Whether a point lies in or on a counter-clockwise triangle, other than right at a corner.
bool point_tree_touches(point_tree *tree, const pvy_vec2 triangle[3]);

void point_tree_free(point_tree *tree);

#endif
