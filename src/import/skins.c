#include "import/skins.h"

#include "import/memory.h"
#include "import/names.h"

static size_t count_bones(const struct aiScene *scene, const struct aiNode *node) {
    size_t count = 0;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        count += scene->mMeshes[node->mMeshes[i]]->mNumBones;
    }
    return count;
}

// The first node with the bone's name. Null if there is none, or if the bone's offset is damaged.
static const tree_node *find_sound_bone(const hierarchy *tree, const struct aiBone *bone) {
    uint32_t node = find_node(tree, span_of(bone->mName.data));
    pvy_mat4 offset = convert_matrix(&bone->mOffsetMatrix);
    return node != NO_NODE && has_inverse(&offset) ? &tree->nodes.items[node] : NULL;
}

// A skin whose bones all rest at a scale of zero would leave nothing to show.
static bool has_bone_with_size(const hierarchy *tree, const struct aiMesh *mesh) {
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const tree_node *joint = find_sound_bone(tree, mesh->mBones[i]);
        if (joint && has_inverse(&joint->to_world)) {
            return true;
        }
    }
    return false;
}

bool needs_skin(const hierarchy *tree, const struct aiNode *node) {
    const struct aiScene *scene = tree->source->scene;
    bool usable = false;
    for (unsigned i = 0; needs_skins(tree->source) && i < node->mNumMeshes; i++) {
        usable |= has_bone_with_size(tree, scene->mMeshes[node->mMeshes[i]]);
    }
    return usable && count_bones(scene, node) < UINT16_MAX;
}

// From the mesh to the space that its bones' offsets start from. Assimp leaves an FBX node's
// geometric transform out of them.
static pvy_mat4 bind_shape_matrix(const hierarchy *tree, uint32_t node) {
    pvy_mat4 matrix = pvy_mat4_identity();
    for (uint32_t at = fbx_helper_above(tree, node); at != NO_NODE;
         at = fbx_helper_above(tree, at)) {
        const tree_node *helper = &tree->nodes.items[at];
        if (span_begins(span_of(fbx_helper_role(helper->node)), "geometric")) {
            matrix = pvy_mat4_multiply(helper->local, matrix);
        }
    }
    return matrix;
}

// Of the nodes with the bone's name, the one that comes nearest to leaving the mesh where it is.
static const tree_node *find_joint(const hierarchy *tree, const struct aiBone *bone,
                                   const pvy_mat4 *inverse_bind, const tree_node *owner) {
    const tree_node *best = NULL;
    double least = 0;
    uint32_t at = find_node(tree, span_of(bone->mName.data));
    for (int tried = 0; at != NO_NODE && tried < MOST_NAMESAKES; tried++) {
        const tree_node *candidate = &tree->nodes.items[at];
        pvy_mat4 skin_matrix = pvy_mat4_multiply(candidate->to_world, *inverse_bind);
        double distance = matrix_distance(&skin_matrix, &owner->to_world);
        // A bone often has the name of the mesh that it moves, and may lie in the same place.
        if (!best || best == owner || (candidate != owner && distance < least)) {
            best = candidate;
            least = distance;
        }
        at = candidate->next_namesake;
    }
    return best;
}

json_int_t write_skin(bind_pose *pose, uint32_t node) {
    glb *file = pose->file;
    const hierarchy *tree = pose->tree;
    const struct aiScene *scene = tree->source->scene;
    const tree_node *owner = &tree->nodes.items[node];
    pvy_mat4f *inverse_binds = allocate(count_bones(scene, owner->node) + 1, sizeof *inverse_binds);
    pvy_mat4 bind_shape = bind_shape_matrix(tree, node);
    json_t *joints = json_pack("[I]", (json_int_t)owner->number);
    size_t count = 0;
    inverse_binds[count++] = pvy_mat4_to_float(pvy_mat4_identity());
    for (unsigned i = 0; i < owner->node->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[owner->node->mMeshes[i]];
        for (unsigned number = 0; number < mesh->mNumBones; number++) {
            const struct aiBone *bone = mesh->mBones[number];
            pvy_mat4 matrix = pvy_mat4_multiply(convert_matrix(&bone->mOffsetMatrix), bind_shape);
            const tree_node *joint = find_joint(tree, bone, &matrix, owner);
            uint32_t listed = joint
                                  ? joint_in_bind_pose(pose, (uint32_t)(joint - tree->nodes.items),
                                                       &matrix, owner)
                                  : owner->number;
            json_array_append_new(joints, json_integer(listed));
            inverse_binds[count++] = pvy_mat4_to_float(matrix);
        }
    }
    json_int_t accessor = glb_add_accessor(file, inverse_binds, count, 16, COMPONENT_FLOAT);
    free(inverse_binds);
    return glb_add(file, "skins",
                   json_pack("{sosI}", "joints", joints, "inverseBindMatrices", accessor));
}

static void add_influence(influences *vertex, uint16_t joint, float weight) {
    size_t place = MOST_INFLUENCES;
    for (; place > 0 && vertex->weights[place - 1] < weight; place--) {
        if (place < MOST_INFLUENCES) {
            vertex->joints[place] = vertex->joints[place - 1];
            vertex->weights[place] = vertex->weights[place - 1];
        }
    }
    if (place < MOST_INFLUENCES) {
        vertex->joints[place] = joint;
        vertex->weights[place] = weight;
    }
}

static void normalize(influences *vertex) {
    vertex->weights[0] = vertex->weights[0] > 0 ? vertex->weights[0] : 1;
    double total = 0;
    for (size_t i = 0; i < MOST_INFLUENCES; i++) {
        total += (double)vertex->weights[i];
    }
    for (size_t i = 0; i < MOST_INFLUENCES; i++) {
        vertex->weights[i] = (float)((double)vertex->weights[i] / total);
    }
}

influences *find_influences(const hierarchy *tree, const struct aiMesh *mesh,
                            unsigned first_joint) {
    influences *vertices = allocate(mesh->mNumVertices, sizeof *vertices);
    for (unsigned number = 0; number < mesh->mNumBones; number++) {
        const struct aiBone *bone = mesh->mBones[number];
        bool sound = find_sound_bone(tree, bone) != NULL;
        for (unsigned i = 0; sound && i < bone->mNumWeights; i++) {
            struct aiVertexWeight given = bone->mWeights[i];
            if (given.mVertexId < mesh->mNumVertices && isfinite(given.mWeight)) {
                add_influence(&vertices[given.mVertexId], (uint16_t)(first_joint + number),
                              given.mWeight);
            }
        }
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        normalize(&vertices[i]);
    }
    return vertices;
}
