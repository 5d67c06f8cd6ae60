// Splitting one mesh into several, for formats whose parts share one list of vertices.
#ifndef GEOMETRY_SPLIT_H
#define GEOMETRY_SPLIT_H

#include "geometry/mesh.h"

// The corners from `first` up to `end`, which are whole primitives, and the piece that they go to.
typedef struct corner_range {
    size_t first, end;
    uint32_t piece;
    uint32_t subdivisions; // As a mesh counts them.
} corner_range;

// By piece, and then by place.
void sort_ranges(corner_range *ranges, size_t count);

// Fills `pieces`, which start zeroed, each with its ranges' primitives. The ranges must cover the
// mesh and not overlap, and are reordered. If all go to one piece, that takes `whole` over and
// nothing is copied; otherwise each gets only the vertices that it uses. False if memory ran out.
// The pieces and `whole` must be freed either way.
bool mesh_split(struct mesh *whole, corner_range *ranges, size_t range_count, struct mesh *pieces);

#endif
