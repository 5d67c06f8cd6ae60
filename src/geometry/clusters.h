// A two-level hierarchy of bounding boxes over a mesh's primitives, in their stored order.
#ifndef GEOMETRY_CLUSTERS_H
#define GEOMETRY_CLUSTERS_H

#include "geometry/mesh.h"

enum { CLUSTERS_PER_GROUP = 32 };

// The box around some consecutive primitives of one submesh, in the mesh's stored coordinates.
struct cluster {
    pvy_vec3 center, half_size;
    struct submesh primitives; // Not used in a group or the whole.
};

typedef struct mesh_clusters {
    struct cluster whole;
    ARRAY(struct cluster) clusters;
    ARRAY(struct cluster) groups; // Empty if there would be only one.
} mesh_clusters;

// False if memory ran out. They must be freed either way.
bool mesh_clusters_create(mesh_clusters *result, const struct mesh *mesh);
void mesh_clusters_free(mesh_clusters *clustered);

static inline size_t end_of_group(const mesh_clusters *clustered, size_t group) {
    size_t end = (group + 1) * CLUSTERS_PER_GROUP;
    return end < clustered->clusters.count ? end : clustered->clusters.count;
}

#endif
