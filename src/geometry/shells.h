// A mesh's shells: the sets of triangles that hang together by their edges, and where they fail to
// close.
#ifndef GEOMETRY_SHELLS_H
#define GEOMETRY_SHELLS_H

#include "geometry/topology.h"
#include "pivotry/bounds.h"

typedef struct mesh_shells {
    topology joined;
    size_t count;
    // For each triangle: its shell, or NO_INDEX if it has one vertex twice; and whether it is wound
    // against most of the surface around it.
    uint32_t *shell_of;
    bool *flipped;
    size_t flipped_count;
    // A half-edge for each edge with one triangle; and for each with over two, or along which a
    // one-sided surface meets its own back.
    index_array open_edges, non_manifold_edges;
    // At some non-manifold edge more triangles run one way than the other, so there is no inside.
    bool unbalanced;
} mesh_shells;

// False if memory ran out. They must be freed either way.
bool mesh_shells_create(mesh_shells *result, const struct mesh *mesh);
void mesh_shells_free(mesh_shells *shells);

// A closed surface.
typedef struct enclosure {
    double volume; // Negative if it faces inward.
    pvy_box box;
} enclosure;

// Fills in an item for each shell. A shell that is open gets the
// cone from `apex`, so its pieces add up if they share that point.
void enclose_shells(const mesh_shells *shells, const pvy_mat4 *to_world, pvy_vec3 apex,
                    enclosure *enclosures);

// What the surfaces enclose together. One that faces the other way from a larger one whose box
// holds it is a cavity, and any other is solid, even inside out. The volume has the sign of the
// largest. There must be some, and they are reordered.
enclosure nest_enclosures(enclosure *enclosures, size_t count);

#endif
