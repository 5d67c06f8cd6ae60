#include "geometry/clusters.h"

#include "geometry/transform.h"

#include <stdlib.h>

enum { CLUSTER_SIZE = 128 };

static void include(pvy_box *box, pvy_vec3 point) {
    *box = box_with_point(*box, point);
}

static struct cluster make_cluster(pvy_box box, struct submesh primitives) {
    return (struct cluster){pvy_box_center(box), pvy_scale(pvy_subtract(box.max, box.min), 0.5),
                            primitives};
}

static bool cluster_mesh(const struct mesh *mesh, mesh_clusters *result) {
    pvy_box whole = EMPTY_BOX;
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        struct submesh primitives = mesh->submeshes.items[i];
        for (size_t left = primitives.count; left > 0; left -= primitives.count,
                    primitives.first_corner += primitives.count * primitives.kind) {
            primitives.count = left < CLUSTER_SIZE ? left : CLUSTER_SIZE;
            pvy_box box = EMPTY_BOX;
            for (size_t corner = 0; corner < primitives.count * primitives.kind; corner++) {
                include(&box, mesh_position(mesh, primitives.first_corner + corner));
            }
            include(&whole, box.min);
            include(&whole, box.max);
            if (!ARRAY_PUSH(result->clusters, make_cluster(box, primitives))) {
                return false;
            }
        }
    }
    result->whole = make_cluster(whole, (struct submesh){0});
    return true;
}

static bool group_clusters(mesh_clusters *clustered) {
    size_t count = clustered->clusters.count;
    for (size_t group = 0; count > CLUSTERS_PER_GROUP && group * CLUSTERS_PER_GROUP < count;
         group++) {
        pvy_box box = EMPTY_BOX;
        for (size_t i = group * CLUSTERS_PER_GROUP; i < end_of_group(clustered, group); i++) {
            const struct cluster *cluster = &clustered->clusters.items[i];
            include(&box, pvy_subtract(cluster->center, cluster->half_size));
            include(&box, pvy_add(cluster->center, cluster->half_size));
        }
        if (!ARRAY_PUSH(clustered->groups, make_cluster(box, (struct submesh){0}))) {
            return false;
        }
    }
    return true;
}

bool mesh_clusters_create(mesh_clusters *result, const struct mesh *mesh) {
    *result = (mesh_clusters){0};
    return cluster_mesh(mesh, result) && group_clusters(result);
}

void mesh_clusters_free(mesh_clusters *clustered) {
    free(clustered->clusters.items);
    free(clustered->groups.items);
}
