#include "import/meshes.h"

#include "import/memory.h"
#include "import/primitive.h"

typedef struct mesh_writer {
    glb *file;
    const hierarchy *tree;
    name_map written; // glTF meshes, by the bytes of a node's list of meshes.
    json_t **rigid;   // Each of Assimp's meshes as a primitive that nothing deforms, or null.
} mesh_writer;

unsigned count_targets(const hierarchy *tree, const struct aiNode *node) {
    const struct aiScene *scene = tree->source->scene;
    unsigned most = 0;
    for (unsigned i = 0; scene->mNumAnimations > 0 && i < node->mNumMeshes; i++) {
        unsigned count = scene->mMeshes[node->mMeshes[i]]->mNumAnimMeshes;
        most = count > most ? count : most;
    }
    return most;
}

static json_t *rigid_primitive(mesh_writer *writer, unsigned number) {
    if (!writer->rigid[number]) {
        const struct aiMesh *mesh = writer->tree->source->scene->mMeshes[number];
        writer->rigid[number] = write_primitive(writer->file, mesh, NULL, 0);
        return writer->rigid[number];
    }
    return json_incref(writer->rigid[number]);
}

// Assimp gives an AMF mesh that has no texture the first texture's material.
static bool has_material(const source_model *source, const struct aiMesh *mesh) {
    return mesh->mMaterialIndex < source->scene->mNumMaterials &&
           (mesh->mTextureCoords[0] || !has_format(source, "amf"));
}

static uint32_t write_mesh(mesh_writer *writer, const struct aiNode *node) {
    const struct aiScene *scene = writer->tree->source->scene;
    bool skinned = needs_skin(writer->tree, node);
    unsigned target_count = count_targets(writer->tree, node);
    json_t *primitives = json_array();
    unsigned first_joint = 1;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[node->mMeshes[i]];
        if (is_drawable(mesh)) {
            influences *skin = skinned ? find_influences(writer->tree, mesh, first_joint) : NULL;
            json_t *primitive = skinned || target_count > 0
                                    ? write_primitive(writer->file, mesh, skin, target_count)
                                    : rigid_primitive(writer, node->mMeshes[i]);
            if (has_material(writer->tree->source, mesh)) {
                json_object_set_new(primitive, "material", json_integer(mesh->mMaterialIndex));
            }
            json_array_append_new(primitives, primitive);
            free(skin);
        }
        first_joint += mesh->mNumBones;
    }
    return (uint32_t)glb_add(writer->file, "meshes", json_pack("{so}", "primitives", primitives));
}

void write_meshes(glb *file, const hierarchy *tree, bind_pose *pose) {
    mesh_writer writer = {.file = file,
                          .tree = tree,
                          .rigid = allocate(tree->source->scene->mNumMeshes, sizeof(json_t *))};
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        const struct aiNode *node = tree->nodes.items[i].node;
        if (node->mNumMeshes == 0) {
            continue;
        }
        span list = {(const char *)node->mMeshes, (const char *)(node->mMeshes + node->mNumMeshes)};
        uint32_t *mesh = name_map_enter(&writer.written, list);
        require_memory(mesh != NULL);
        *mesh = *mesh == NOT_IN_MAP ? write_mesh(&writer, node) : *mesh;
        json_t *object = glb_item(file, "nodes", tree->nodes.items[i].mesh_holder);
        json_object_set_new(object, "mesh", json_integer(*mesh));
        if (needs_skin(tree, node)) {
            json_object_set_new(object, "skin", json_integer(write_skin(pose, i)));
        }
    }
    name_map_free(&writer.written);
    free(writer.rigid);
}
