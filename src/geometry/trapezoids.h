// Trapezoids with level bottoms and tops, which fill regions of a plane.
#ifndef GEOMETRY_TRAPEZOIDS_H
#define GEOMETRY_TRAPEZOIDS_H

#include "geometry/mesh.h"

struct trapezoid {
    uint32_t region;
    double y[2], left[2], right[2]; // At the bottom and at the top.
};

typedef ARRAY(struct trapezoid) trapezoid_list;

typedef ARRAY(pvy_vec2) point_list;

// Makes counter-clockwise triangles with no T-junctions along the trapezoids' bottoms and tops,
// where they would show as cracks. `points` gets the vertices that `indices` refers to. Both start
// zeroed. False if memory ran out.
bool triangulate_trapezoids(const struct trapezoid *trapezoids, size_t count, point_list *points,
                            index_array *indices);

#endif
