// Named groups of one mesh's primitives, as OBJ and STL have them, and the nodes that they become.
#ifndef FORMATS_GROUPS_H
#define FORMATS_GROUPS_H

#include "geometry/split.h"
#include "scene/asset.h"

typedef struct group {
    uint32_t parent, name;
} group;

// It starts zeroed. There are two levels: a group's parent is the latest group that has none.
typedef struct mesh_groups {
    ARRAY(group) groups;
    ARRAY(corner_range) ranges; // The last has no end yet.
} mesh_groups;

// `parent` is a group's number or NO_INDEX. Returns the new number, or NO_INDEX if memory ran out.
uint32_t groups_add(mesh_groups *table, uint32_t parent, uint32_t name);

// The primitives from this corner on belong to this group. It must be called for corner 0. False if
// memory ran out, or if the number is NO_INDEX.
bool groups_enter(mesh_groups *table, uint32_t number, size_t corner);

// Gives the asset a node for each group, with the group's piece of the mesh. If one group has all
// the primitives, the mesh is taken over and nothing is copied.
bool groups_add_nodes(mesh_groups *table, struct mesh *mesh, struct asset *asset, failure *why);

void groups_free(mesh_groups *table);

#endif
