// An ordered sequence of numbered items, as a splay tree (Sleator and Tarjan, 1985). The caller
// decides the order, so no rounding in a comparison can break the tree.
#ifndef BASE_SPLAY_TREE_H
#define BASE_SPLAY_TREE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct splay_node {
    uint32_t parent, children[2];
} splay_node;

// Items are numbered from 1, and 0 is none. The caller provides a node for each number, and for 0.
typedef struct splay_tree {
    splay_node *nodes;
    uint32_t root;
} splay_tree;

// Puts a new item just after another, or first of all if that is 0.
void splay_insert(splay_tree *tree, uint32_t item, uint32_t after);

void splay_remove(splay_tree *tree, uint32_t item);

// The last item that the predicate is true of, or 0. It should be true of those before that too.
uint32_t splay_find_last(splay_tree *tree, bool (*predicate)(const void *context, uint32_t item),
                         const void *context);

#endif
