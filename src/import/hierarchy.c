#include "import/hierarchy.h"

#include "import/memory.h"
#include "import/names.h"

// Assimp 5.2 lists a Half-Life model's bones side by side, and only their `mParent` has the tree.
static uint32_t true_parent(const hierarchy *tree, const struct aiNode *node, uint32_t listed) {
    if (listed == NO_NODE || !has_format(tree->source, "mdl")) {
        return listed;
    }
    for (uint32_t i = (uint32_t)tree->nodes.count; i-- > listed;) {
        if (tree->nodes.items[i].node == node->mParent) {
            return i;
        }
    }
    return listed;
}

typedef struct waiting_node {
    const struct aiNode *node, *named;
    uint32_t parent;
} waiting_node;

// A Collada node that has no name goes by its id.
static const char *choose_name(const source_model *source, waiting_node next) {
    const char *name = own_node_name(source, next.named);
    const struct aiString *id = find_metadata(next.named->mMetaData, "Collada_id", AI_AISTRING);
    return !name[0] && id && next.parent != NO_NODE ? id->data : name;
}

// An FBX file's root has no transform, but some versions of Assimp give it one that turns Y up.
static pvy_mat4 local_transform(const source_model *source, waiting_node next) {
    return next.parent == NO_NODE && has_format(source, "fbx")
               ? pvy_mat4_identity()
               : convert_matrix(&next.node->mTransformation);
}

static void add_node(hierarchy *tree, waiting_node next) {
    tree_node added = {.node = next.node,
                       .name = choose_name(tree->source, next),
                       .parent = true_parent(tree, next.node, next.parent),
                       .local = local_transform(tree->source, next),
                       .number = NO_NODE};

    added.to_world = added.parent == NO_NODE
                         ? added.local
                         : pvy_mat4_multiply(tree->nodes.items[added.parent].to_world, added.local);
    require_memory(ARRAY_PUSH(tree->nodes, added));
}

static void list_nodes(hierarchy *tree) {
    ARRAY(waiting_node) stack = {0};
    waiting_node root = {tree->source->scene->mRootNode, tree->source->named_root, NO_NODE};
    require_memory(ARRAY_PUSH(stack, root));
    while (stack.count > 0) {
        waiting_node next = stack.items[--stack.count];
        add_node(tree, next);
        bool alike = next.named->mNumChildren == next.node->mNumChildren;
        for (unsigned i = next.node->mNumChildren; i-- > 0;) {
            waiting_node child = {next.node->mChildren[i],
                                  (alike ? next.named : next.node)->mChildren[i],
                                  (uint32_t)tree->nodes.count - 1};
            require_memory(ARRAY_PUSH(stack, child));
        }
    }
    free(stack.items);
}

static void link_namesakes(hierarchy *tree) {
    for (uint32_t i = (uint32_t)tree->nodes.count; i-- > 0;) {
        tree_node *entry = &tree->nodes.items[i];
        uint32_t *first = name_map_enter(&tree->first_by_name, span_of(entry->node->mName.data));
        require_memory(first != NULL);
        entry->next_namesake = *first;
        *first = i;
    }
}

static void mark_namesakes(hierarchy *tree, const struct aiString *name, bool as_joints) {
    for (uint32_t at = find_node(tree, span_of(name->data)); at < tree->nodes.count;
         at = tree->nodes.items[at].next_namesake) {
        bool *mark = as_joints ? &tree->nodes.items[at].joint : &tree->nodes.items[at].animated;
        if (*mark) {
            return;
        }
        *mark = true;
    }
}

static void mark_targets(hierarchy *tree) {
    const struct aiScene *scene = tree->source->scene;
    for (unsigned i = 0; i < scene->mNumAnimations; i++) {
        for (unsigned channel = 0; channel < scene->mAnimations[i]->mNumChannels; channel++) {
            mark_namesakes(tree, &scene->mAnimations[i]->mChannels[channel]->mNodeName, false);
        }
    }
    for (unsigned i = 0; needs_skins(tree->source) && i < scene->mNumMeshes; i++) {
        for (unsigned bone = 0; bone < scene->mMeshes[i]->mNumBones; bone++) {
            mark_namesakes(tree, &scene->mMeshes[i]->mBones[bone]->mName, true);
        }
    }
}

hierarchy make_hierarchy(const source_model *source) {
    hierarchy tree = {.source = source};
    list_nodes(&tree);
    link_namesakes(&tree);
    mark_targets(&tree);
    return tree;
}

void free_hierarchy(hierarchy *tree) {
    free(tree->nodes.items);
    name_map_free(&tree->first_by_name);
}

uint32_t fbx_helper_above(const hierarchy *tree, uint32_t node) {
    uint32_t parent = tree->nodes.items[node].parent;
    const char *role = parent == NO_NODE ? NULL : fbx_helper_role(tree->nodes.items[parent].node);
    // These end the chain of the node above: they undo its geometric transform for its children.
    bool undoes = role && span_begins(span_of(role), "geometric") && strstr(role, "Inverse");
    return role && !undoes ? parent : NO_NODE;
}
