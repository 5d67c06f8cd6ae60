// Where each node of a glTF file is, and whether the default scene has it.
#ifndef FORMATS_GLTF_NODES_H
#define FORMATS_GLTF_NODES_H

#include "formats/gltf/document.h"

typedef struct gltf_node {
    pvy_mat4 to_world;
    size_t parent; // SIZE_MAX for a root.
    int depth;     // From 1, or 0 until it is placed.
    bool shown;
} gltf_node;

// One for each of the file's nodes, released with free. Null on failure.
gltf_node *gltf_place_nodes(const gltf *file);

// Scales, then rotates by a quaternion, then moves.
pvy_mat4 gltf_compose(const double translation[3], const double rotation[4], const double scale[3]);

#endif
