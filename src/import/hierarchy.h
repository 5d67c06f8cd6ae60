// Assimp's tree of nodes as a list, in which a parent comes before its children.
#ifndef IMPORT_HIERARCHY_H
#define IMPORT_HIERARCHY_H

#include "base/array.h"
#include "base/name_map.h"
#include "import/matrices.h"
#include "import/source.h"

#define NO_NODE NOT_IN_MAP

// Names need not be unique. A search for the right one among namesakes stops after this many.
enum { MOST_NAMESAKES = 64 };

typedef struct tree_node {
    const struct aiNode *node;
    const char *name;         // "" if the file gives it none.
    uint32_t parent;          // Or NO_NODE.
    uint32_t next_namesake;   // The next node that Assimp calls the same, or NO_NODE.
    pvy_mat4 local, to_world; // At rest.
    bool animated;            // An animation's channel names it.
    bool joint;               // A bone names it, and skins are needed.
    // Set by write_nodes: its glTF node or NO_NODE, and the glTF node that its meshes go on.
    uint32_t number, mesh_holder;
} tree_node;

typedef struct hierarchy {
    const source_model *source;
    ARRAY(tree_node) nodes;
    name_map first_by_name;
} hierarchy;

hierarchy make_hierarchy(const source_model *source);
void free_hierarchy(hierarchy *tree);

// The first node that Assimp calls so, or NO_NODE.
static inline uint32_t find_node(const hierarchy *tree, span name) {
    return name_map_find(&tree->first_by_name, name);
}

// The helper above this node or helper in its own chain, or NO_NODE. See fbx_helper_role.
uint32_t fbx_helper_above(const hierarchy *tree, uint32_t node);

#endif
