#include "base/splay_tree.h"

enum { LEFT, RIGHT };

static int side_of(const splay_node *nodes, uint32_t item) {
    return nodes[nodes[item].parent].children[RIGHT] == item ? RIGHT : LEFT;
}

// Node 0 takes the writes that are meant for an absent parent or child.
static void attach(splay_node *nodes, uint32_t above, int side, uint32_t below) {
    nodes[above].children[side] = below;
    nodes[below].parent = above;
}

static void rotate_up(splay_node *nodes, uint32_t item) {
    uint32_t parent = nodes[item].parent;
    int side = side_of(nodes, item);
    attach(nodes, nodes[parent].parent, side_of(nodes, parent), item);
    attach(nodes, parent, side, nodes[item].children[!side]);
    attach(nodes, item, !side, parent);
}

static void splay(splay_tree *tree, uint32_t item) {
    splay_node *nodes = tree->nodes;
    while (item && nodes[item].parent) {
        uint32_t parent = nodes[item].parent;
        if (nodes[parent].parent) {
            rotate_up(nodes, side_of(nodes, item) == side_of(nodes, parent) ? parent : item);
        }
        rotate_up(nodes, item);
    }
    tree->root = item;
}

void splay_insert(splay_tree *tree, uint32_t item, uint32_t after) {
    splay_node *nodes = tree->nodes;
    uint32_t later = tree->root;
    if (after) {
        splay(tree, after);
        later = nodes[after].children[RIGHT];
        nodes[after].children[RIGHT] = 0;
    }
    attach(nodes, item, LEFT, after);
    attach(nodes, item, RIGHT, later);
    nodes[item].parent = 0;
    tree->root = item;
}

void splay_remove(splay_tree *tree, uint32_t item) {
    splay_node *nodes = tree->nodes;
    splay(tree, item);
    uint32_t earlier = nodes[item].children[LEFT];
    uint32_t later = nodes[item].children[RIGHT];
    nodes[earlier].parent = 0;
    while (earlier && nodes[earlier].children[RIGHT]) {
        earlier = nodes[earlier].children[RIGHT];
    }
    splay(tree, earlier);
    attach(nodes, earlier, RIGHT, later);
    tree->root = earlier ? earlier : later;
}

uint32_t splay_find_last(splay_tree *tree, bool (*predicate)(const void *context, uint32_t item),
                         const void *context) {
    uint32_t found = 0;
    uint32_t deepest = 0;
    for (uint32_t item = tree->root; item;) {
        bool holds = predicate(context, item);
        found = holds ? item : found;
        deepest = item;
        item = tree->nodes[item].children[holds ? RIGHT : LEFT];
    }
    splay(tree, deepest);
    return found;
}
