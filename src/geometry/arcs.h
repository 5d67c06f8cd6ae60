// Finding the circular arcs in a polyline.
#ifndef GEOMETRY_ARCS_H
#define GEOMETRY_ARCS_H

#include "geometry/circle.h"

typedef struct arc {
    size_t first, last; // Points of the polyline.
    struct circle circle;
} arc;

// Finds the first arc of four chords or more from the point `from` on. The polyline must have no
// points in the middle of straight runs. If it is closed, its first point is its last too.
bool find_arc(const pvy_vec3 *points, size_t count, size_t from, arc *found);

#endif
