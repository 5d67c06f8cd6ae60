// Telling whether a triangle is part of a cylinder, such as the wall of a hole.
#ifndef GEOMETRY_CYLINDER_H
#define GEOMETRY_CYLINDER_H

#include "geometry/features.h"

// Gives the cylinder's rim that is nearest to `point` or, where it has none that is a circle, the
// circle through its middle. The triangle is the one that begins at that corner of the mesh.
bool find_cylinder(const struct mesh *mesh, const mesh_features *features, size_t first_corner,
                   pvy_vec3 point, struct circle *found);

#endif
