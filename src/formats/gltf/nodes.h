// A glTF file's hierarchy of nodes, and which of them the default scene shows.
#ifndef FORMATS_GLTF_NODES_H
#define FORMATS_GLTF_NODES_H

#include "formats/gltf/document.h"

typedef struct gltf_node {
    uint32_t parent; // Its number in the file, or NO_INDEX for a root.
    uint32_t number; // Its own in the asset.
    int depth;       // From 1, or 0 until it is known.
    bool in_scene, hidden;
    bool morphs; // An animation sets its morph weights.
} gltf_node;

static inline bool gltf_node_shows(const gltf_node *node) {
    return node->in_scene && !node->hidden;
}

// One for each of the file's nodes, released with free. Null on failure.
gltf_node *gltf_link_nodes(const gltf *file);

// Adds every node to the asset, with its name and transform, and sets `number`. Those that do not
// show are needed too, as joints.
bool gltf_add_nodes(const gltf *file, gltf_node *nodes);

// The node's transform in the form that animation replaces piece by piece.
trs gltf_node_trs(const json_t *node);

#endif
