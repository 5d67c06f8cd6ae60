#include "import/nodes.h"

#include "import/memory.h"
#include "import/names.h"

typedef struct node_state {
    uint32_t holder;  // The glTF node that its children go under, or NO_NODE for the scene.
    pvy_mat4 carried; // From its own space to the holder's.
    bool hidden;
    bool shows_below; // It is not hidden, or a node below it is not.
} node_state;

// An FBX property that is 1 unless the file says otherwise. See fbx_visibility.h.
static bool is_on(const struct aiNode *node, const char *property) {
    const float *real = find_metadata(node->mMetaData, property, AI_FLOAT);
    const int32_t *integer = find_metadata(node->mMetaData, property, AI_INT32);
    return !(real && *real == 0) && !(integer && *integer == 0);
}

// A file that hides all its meshes is shown whole, since there would be nothing else to show.
static void find_hidden(const hierarchy *tree, node_state *states) {
    bool any_shown = false;
    for (size_t i = 0; i < tree->nodes.count && has_format(tree->source, "fbx"); i++) {
        const tree_node *entry = &tree->nodes.items[i];
        bool under_hidden = entry->parent != NO_NODE && states[entry->parent].hidden;
        states[i].hidden = !is_on(entry->node, "Visibility") ||
                           (under_hidden && is_on(entry->node, "Visibility Inheritance"));
        any_shown |= !states[i].hidden && entry->node->mNumMeshes > 0;
    }
    for (size_t i = tree->nodes.count; i-- > 0;) {
        uint32_t parent = tree->nodes.items[i].parent;
        states[i].hidden &= any_shown;
        states[i].shows_below |= !states[i].hidden;
        if (parent != NO_NODE) {
            states[parent].shows_below |= states[i].shows_below;
        }
    }
}

static bool is_identity(const pvy_mat4 *matrix) {
    pvy_mat4 identity = pvy_mat4_identity();
    return matrix_distance(matrix, &identity) == 0;
}

static uint32_t add_node(glb *file, uint32_t holder, pvy_mat4 matrix, const char *name) {
    json_t *object = json_object();
    set_name(object, name);
    if (!is_identity(&matrix)) {
        json_object_set_new(object, "matrix", number_array(matrix.m, COUNT_OF(matrix.m)));
    }
    json_int_t number = glb_add(file, "nodes", object);
    if (holder == NO_NODE) {
        append_to(glb_item(file, "scenes", 0), "nodes", json_integer(number));
    } else {
        append_to(glb_item(file, "nodes", holder), "children", json_integer(number));
    }
    return (uint32_t)number;
}

// A node with no name takes that of its meshes, if they agree on one.
static const char *part_name(const hierarchy *tree, const tree_node *entry) {
    const struct aiNode *node = entry->node;
    // Assimp calls a 3DS mesh by its number, and an MD5 one after its shader.
    if (entry->name[0] || node->mNumMeshes == 0 || has_format(tree->source, "3ds md5mesh")) {
        return entry->name;
    }
    struct aiMesh *const *meshes = tree->source->scene->mMeshes;
    const char *name = meshes[node->mMeshes[0]]->mName.data;
    for (unsigned i = 1; i < node->mNumMeshes; i++) {
        name = strcmp(name, meshes[node->mMeshes[i]]->mName.data) == 0 ? name : "";
    }
    return name;
}

static node_state state_of(const node_state *states, uint32_t node) {
    return node == NO_NODE ? (node_state){.holder = NO_NODE, .carried = pvy_mat4_identity()}
                           : states[node];
}

// An animation replaces a node's whole matrix, so what the node takes over from those above it goes
// into a node of its own. The exception is the node's FBX helpers: when Assimp 5.2 animates the
// node and not them, the keys include them.
static uint32_t add_animated_node(glb *file, const hierarchy *tree, const node_state *states,
                                  uint32_t node) {
    const tree_node *entries = tree->nodes.items;
    pvy_mat4 own = entries[node].local;
    uint32_t top = node;
    for (uint32_t helper = fbx_helper_role(entries[node].node) ? NO_NODE
                                                               : fbx_helper_above(tree, node);
         helper != NO_NODE && entries[helper].number == NO_NODE;
         helper = fbx_helper_above(tree, helper)) {
        own = pvy_mat4_multiply(entries[helper].local, own);
        top = helper;
    }
    node_state above = state_of(states, entries[top].parent);
    uint32_t holder = is_identity(&above.carried) ? above.holder
                                                  : add_node(file, above.holder, above.carried, "");
    return add_node(file, holder, own, part_name(tree, &entries[node]));
}

static void hide(glb *file, uint32_t number) {
    glb_set_extension(file, glb_item(file, "nodes", number), "KHR_node_visibility",
                      json_pack("{sb}", "visible", false));
}

static void write_node(glb *file, hierarchy *tree, node_state *states, uint32_t node) {
    tree_node *entry = &tree->nodes.items[node];
    node_state *state = &states[node];
    node_state above = state_of(states, entry->parent);
    pvy_mat4 matrix = pvy_mat4_multiply(above.carried, entry->local);
    if (!entry->name[0] && entry->node->mNumMeshes == 0 && !entry->animated && !entry->joint) {
        state->holder = above.holder;
        state->carried = matrix;
        return;
    }
    entry->number = entry->animated ? add_animated_node(file, tree, states, node)
                                    : add_node(file, above.holder, matrix, part_name(tree, entry));
    entry->mesh_holder = state->holder = entry->number;
    state->carried = pvy_mat4_identity();
    if (state->hidden && !state->shows_below) {
        hide(file, entry->number);
    } else if (state->hidden && entry->node->mNumMeshes > 0) {
        // glTF would hide all that is below it as well.
        entry->mesh_holder = add_node(file, entry->number, pvy_mat4_identity(), "");
        hide(file, entry->mesh_holder);
    }
}

void write_nodes(glb *file, hierarchy *tree) {
    node_state *states = allocate(tree->nodes.count, sizeof *states);
    find_hidden(tree, states);
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        write_node(file, tree, states, i);
    }
    free(states);
}
