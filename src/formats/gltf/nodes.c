#include "formats/gltf/nodes.h"

#include <stdlib.h>

pvy_mat4 gltf_compose(const double translation[3], const double rotation[4],
                      const double scale[3]) {
    const pvy_quat none = {0, 0, 0, 1};
    pvy_quat turn = {rotation[0], rotation[1], rotation[2], rotation[3]};
    // Multiplying brings it to unit length.
    turn = turn.x != 0 || turn.y != 0 || turn.z != 0 ? pvy_quat_multiply(turn, none) : none;
    pvy_vec3 x = pvy_rotate(turn, pvy_xyz(scale[0], 0, 0));
    pvy_vec3 y = pvy_rotate(turn, pvy_xyz(0, scale[1], 0));
    pvy_vec3 z = pvy_rotate(turn, pvy_xyz(0, 0, scale[2]));
    return (pvy_mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, translation[0],
                       translation[1], translation[2], 1}};
}

static pvy_mat4 local_transform(const json_t *node) {
    double translation[3] = {0, 0, 0};
    double rotation[4] = {0, 0, 0, 1};
    double scale[3] = {1, 1, 1};
    gltf_numbers(node, "translation", translation, 3);
    gltf_numbers(node, "rotation", rotation, 4);
    gltf_numbers(node, "scale", scale, 3);
    pvy_mat4 local = gltf_compose(translation, rotation, scale);
    gltf_numbers(node, "matrix", local.m, 16);
    local.m[3] = local.m[7] = local.m[11] = 0;
    local.m[15] = 1;
    return local;
}

static bool link_parents(const gltf *file, gltf_node *nodes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        nodes[i].parent = SIZE_MAX;
    }
    for (size_t i = 0; i < count; i++) {
        const json_t *children =
            json_object_get(json_array_get(json_object_get(file->root, "nodes"), i), "children");
        for (size_t j = 0; j < json_array_size(children); j++) {
            if (!gltf_item(file, "nodes", json_array_get(children, j))) {
                return false;
            }
            size_t child = gltf_size(json_array_get(children, j), 0);
            if (nodes[child].parent != SIZE_MAX && nodes[child].parent != i) {
                return FAIL(file->why, "node %zu has two parents, or is in a cycle", child);
            }
            nodes[child].parent = i;
        }
    }
    return true;
}

// A file with no scenes shows all its nodes.
static bool mark_scene(const gltf *file, gltf_node *nodes, size_t count) {
    const json_t *chosen = json_object_get(file->root, "scene");
    const json_t *shown = json_array_get(json_object_get(file->root, "scenes"), 0);
    if (!shown) {
        for (size_t i = 0; i < count; i++) {
            nodes[i].shown = true;
        }
        return true;
    }
    shown = chosen ? gltf_item(file, "scenes", chosen) : shown;
    const json_t *roots = json_object_get(shown, "nodes");
    for (size_t i = 0; i < json_array_size(roots); i++) {
        if (!gltf_item(file, "nodes", json_array_get(roots, i))) {
            return false;
        }
        nodes[gltf_size(json_array_get(roots, i), 0)].shown = true;
    }
    return shown != NULL;
}

// Climbs to a node that is placed, and places those on the way back down.
static bool place(const gltf *file, gltf_node *nodes, size_t start) {
    size_t path[MOST_NODE_DEPTH];
    size_t length = 0;
    for (size_t at = start; at != SIZE_MAX && nodes[at].depth == 0 && length < MOST_NODE_DEPTH;
         at = nodes[at].parent) {
        if (length > 0 && at == start) {
            return FAIL(file->why, "node %zu is in a cycle", start);
        }
        path[length++] = at;
    }
    while (length > 0) {
        size_t number = path[--length];
        gltf_node *node = &nodes[number];
        const gltf_node root = {pvy_mat4_identity(), SIZE_MAX, 0, false};
        const gltf_node *parent = node->parent == SIZE_MAX ? &root : &nodes[node->parent];
        if (parent != &root && (parent->depth == 0 || parent->depth == MOST_NODE_DEPTH)) {
            return FAIL(file->why, "nodes are in a cycle, or nest deeper than the limit of %d",
                        MOST_NODE_DEPTH);
        }
        node->to_world = pvy_mat4_multiply(
            parent->to_world,
            local_transform(json_array_get(json_object_get(file->root, "nodes"), number)));
        node->depth = parent->depth + 1;
        node->shown |= parent->shown;
    }
    return true;
}

gltf_node *gltf_place_nodes(const gltf *file) {
    size_t count = gltf_count(file, "nodes");
    gltf_node *nodes = calloc(count + 1, sizeof *nodes);
    bool placed = nodes ? link_parents(file, nodes, count) && mark_scene(file, nodes, count)
                        : out_of_memory(file->why);
    for (size_t i = 0; placed && i < count; i++) {
        placed = place(file, nodes, i);
    }
    if (!placed) {
        free(nodes);
    }
    return placed ? nodes : NULL;
}
