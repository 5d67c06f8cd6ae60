// Normals from smoothing groups.
#ifndef GEOMETRY_SMOOTHING_H
#define GEOMETRY_SMOOTHING_H

#include "geometry/split.h"

// Gives normals to the triangles of these ranges that have none. A range's `piece` is its group,
// and a vertex gets one normal for each group: the mean of its faces', weighted by their angles
// there. The ranges are reordered. False if memory ran out.
bool mesh_smooth(struct mesh *mesh, corner_range *ranges, size_t range_count);

#endif
