// Cutting a mesh with a plane, and keeping what lies below it.
#ifndef GEOMETRY_TRIM_H
#define GEOMETRY_TRIM_H

#include "geometry/mesh.h"

// In the world.
typedef struct cutting_plane {
    pvy_vec3 normal;  // Toward what is cut away.
    double level;     // Along the normal.
    double tolerance; // A vertex this near is on it.
} cutting_plane;

static inline double height_above(const cutting_plane *plane, pvy_vec3 point) {
    double height = pvy_dot(plane->normal, point) - plane->level;
    return fabs(height) <= plane->tolerance ? 0 : height;
}

// How far the plane is along an edge, from an end below it to one that is not.
static inline double crossing_fraction(double below, double above) {
    return below / (below - above);
}

// Where `t` is 1 it gives exactly `to`.
static inline pvy_vec3 interpolate_points(pvy_vec3 from, pvy_vec3 to, double t) {
    return pvy_add_scaled(pvy_scale(from, 1 - t), to, t);
}

// Copies what is left of a mesh, with every attribute, but no deformer. Triangles that lie in the
// plane are kept, unless a cap is to take their place. False if memory ran out; `trimmed` must be
// freed either way.
bool mesh_trim(const struct mesh *mesh, const pvy_mat4 *to_world, const cutting_plane *plane,
               bool capped, struct mesh *trimmed);

#endif
