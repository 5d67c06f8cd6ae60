// Filling outlines in a plane with trapezoids. The outlines may nest, touch, and cross themselves
// or each other.
#ifndef GEOMETRY_SWEEP_H
#define GEOMETRY_SWEEP_H

#include "geometry/trapezoids.h"

// A region's edges may come in any order, but as many must leave a point as arrive at it.
typedef struct outline_edge {
    pvy_vec2 from, to;
    uint32_t region;
} outline_edge;

// A region is where its outlines' winding number is not zero. Where several overlap, the one with
// the least area gets the place. The list starts zeroed, and is left empty if the edges cross
// over 250,000 times more than there are edges. False if memory ran out.
bool fill_outlines(const outline_edge *edges, size_t count, size_t region_count,
                   trapezoid_list *filled);

#endif
