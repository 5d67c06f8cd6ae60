#include "formats/gltf/nodes.h"

#include <stdlib.h>

static const json_t *node_at(const gltf *file, size_t number) {
    return json_array_get(json_object_get(file->root, "nodes"), number);
}

static trs read_trs(const json_t *node) {
    trs local = IDENTITY_TRS;
    gltf_numbers(node, "translation", local.translation, 3);
    gltf_numbers(node, "rotation", local.rotation, 4);
    gltf_numbers(node, "scale", local.scale, 3);
    return local;
}

static pvy_mat4 local_transform(const json_t *node) {
    trs pieces = read_trs(node);
    pvy_mat4 local = trs_to_matrix(&pieces);
    gltf_numbers(node, "matrix", local.m, 16);
    local.m[3] = local.m[7] = local.m[11] = 0;
    local.m[15] = 1;
    return local;
}

// The specification forbids a matrix on an animated node, but some exporters write one.
trs gltf_node_trs(const json_t *node) {
    pvy_mat4 local = local_transform(node);
    return json_object_get(node, "matrix") ? matrix_to_trs(&local) : read_trs(node);
}

static bool link_parents(const gltf *file, gltf_node *nodes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        nodes[i].parent = nodes[i].number = NO_INDEX;
    }
    for (size_t i = 0; i < count; i++) {
        const json_t *children = json_object_get(node_at(file, i), "children");
        for (size_t j = 0; j < json_array_size(children); j++) {
            if (!gltf_item(file, "nodes", json_array_get(children, j))) {
                return false;
            }
            size_t child = gltf_size(json_array_get(children, j), 0);
            if (nodes[child].parent != NO_INDEX && nodes[child].parent != i) {
                return FAIL(file->why, "node %zu has two parents, or is in a cycle", child);
            }
            nodes[child].parent = (uint32_t)i;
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
            nodes[i].in_scene = true;
        }
        return true;
    }
    shown = chosen ? gltf_item(file, "scenes", chosen) : shown;
    const json_t *roots = json_object_get(shown, "nodes");
    for (size_t i = 0; i < json_array_size(roots); i++) {
        if (!gltf_item(file, "nodes", json_array_get(roots, i))) {
            return false;
        }
        nodes[gltf_size(json_array_get(roots, i), 0)].in_scene = true;
    }
    return shown != NULL;
}

// Climbs to a node whose depth is known, and passes depth and visibility back down.
static bool inherit(const gltf *file, gltf_node *nodes, size_t start) {
    size_t path[MOST_NODE_DEPTH];
    size_t length = 0;
    for (size_t at = start; at != NO_INDEX && nodes[at].depth == 0 && length < MOST_NODE_DEPTH;
         at = nodes[at].parent) {
        if (length > 0 && at == start) {
            return FAIL(file->why, "node %zu is in a cycle", start);
        }
        path[length++] = at;
    }
    while (length > 0) {
        size_t number = path[--length];
        gltf_node *node = &nodes[number];
        const gltf_node root = {0};
        const gltf_node *parent = node->parent == NO_INDEX ? &root : &nodes[node->parent];
        if (parent != &root && (parent->depth == 0 || parent->depth == MOST_NODE_DEPTH)) {
            return FAIL(file->why, "nodes are in a cycle, or nest deeper than the limit of %d",
                        MOST_NODE_DEPTH);
        }
        const json_t *visibility = gltf_extension(node_at(file, number), "KHR_node_visibility");
        node->depth = parent->depth + 1;
        node->in_scene |= parent->in_scene;
        node->hidden = parent->hidden || json_is_false(json_object_get(visibility, "visible"));
    }
    return true;
}

gltf_node *gltf_link_nodes(const gltf *file) {
    size_t count = gltf_count(file, "nodes");
    gltf_node *nodes = calloc(count + 1, sizeof *nodes);
    bool linked = nodes ? link_parents(file, nodes, count) && mark_scene(file, nodes, count)
                        : out_of_memory(file->why);
    for (size_t i = 0; linked && i < count; i++) {
        linked = inherit(file, nodes, i);
    }
    if (!linked) {
        free(nodes);
    }
    return linked ? nodes : NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): linking has checked the depth.
static bool add_subtree(const gltf *file, gltf_node *nodes, size_t root, uint32_t parent) {
    struct asset *asset = file->source->asset;
    const json_t *object = node_at(file, root);
    struct node node = {.transform = local_transform(object),
                        .parent = parent,
                        .name = asset_add_name(asset, span_of(gltf_text(object, "name")))};
    nodes[root].number = (uint32_t)asset->nodes.count;
    bool added = asset_add_node(asset, &node, file->why);
    const json_t *children = json_object_get(object, "children");
    for (size_t i = 0; added && i < json_array_size(children); i++) {
        size_t child = gltf_size(json_array_get(children, i), 0);
        added =
            nodes[child].number != NO_INDEX || add_subtree(file, nodes, child, nodes[root].number);
    }
    return added;
}

bool gltf_add_nodes(const gltf *file, gltf_node *nodes) {
    size_t count = gltf_count(file, "nodes");
    bool added = ARRAY_RESERVE(file->source->asset->nodes, count) || out_of_memory(file->why);
    for (size_t i = 0; added && i < count; i++) {
        added = nodes[i].parent != NO_INDEX || add_subtree(file, nodes, i, NO_INDEX);
    }
    return added;
}
