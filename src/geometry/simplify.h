// A rough copy of a mesh, with fewer primitives.
#ifndef GEOMETRY_SIMPLIFY_H
#define GEOMETRY_SIMPLIFY_H

#include "geometry/mesh.h"

// Keeps about `share` of each part. Triangles are merged, and lines and points are thinned out.
// The copy has the same origin and materials, no indices, and a normal at each triangle's corner.
// False if memory ran out; it must be freed either way.
bool mesh_simplify(const struct mesh *mesh, double fraction, struct mesh *lod);

#endif
