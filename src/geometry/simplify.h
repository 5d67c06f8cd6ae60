// Making an LOD: a copy of a mesh with fewer primitives.
#ifndef GEOMETRY_SIMPLIFY_H
#define GEOMETRY_SIMPLIFY_H

#include "geometry/mesh.h"

// Keeps about `fraction` of each submesh. Triangles are simplified, and lines and points are
// subsampled. The LOD has the same origin and materials, no indices, and a normal at each triangle
// corner. False if memory ran out; `lod` must be freed either way.
bool mesh_simplify(const struct mesh *mesh, double fraction, struct mesh *lod);

#endif
