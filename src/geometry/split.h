// Splitting one mesh into several, for formats whose parts share one list of vertices.
#ifndef GEOMETRY_SPLIT_H
#define GEOMETRY_SPLIT_H

#include "geometry/mesh.h"

// The corners from `first` up to `end`, which are whole primitives, and the piece that they go to.
typedef struct corner_range {
    size_t first, end;
    uint32_t piece;
} corner_range;

// Fills `pieces`, which start zeroed, each with its ranges' primitives and only the vertices that
// those use. The ranges must not overlap, and are reordered. False if memory ran out; the pieces
// must be freed either way.
bool mesh_split(const struct mesh *whole, corner_range *ranges, size_t range_count,
                struct mesh *pieces);

#endif
