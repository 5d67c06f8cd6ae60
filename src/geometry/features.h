// What a person would point at on a mesh to measure it: creases, corners and circles.
#ifndef GEOMETRY_FEATURES_H
#define GEOMETRY_FEATURES_H

#include "geometry/circle.h"
#include "geometry/topology.h"

// An open edge, or one where the surface folds by 25 degrees or more. Those in line are made one.
typedef struct feature_edge {
    float3 from, to;
    uint32_t circle; // The one that it is a chord of, or NO_INDEX.
} feature_edge;

// All are in the mesh's stored coordinates.
typedef struct mesh_features {
    topology joined;
    ARRAY(feature_edge) edges;
    ARRAY(float3) corners; // Where those edges end, meet or turn sharply, but not along a circle.
    ARRAY(struct circle) circles;
} mesh_features;

// False if memory ran out. They must be freed either way.
bool mesh_features_create(mesh_features *result, const struct mesh *mesh);
void mesh_features_free(mesh_features *features);

// Whether the triangle, alone or with one other in its plane, is one of many like facets that stand
// for a curved surface.
bool is_facet_of_curve(const mesh_features *features, uint32_t triangle);

#endif
