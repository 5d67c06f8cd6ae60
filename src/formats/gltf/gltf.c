// glTF 2.0: the default scene's nodes become instances.
#include "formats/gltf/gltf.h"

#include "base/lines.h"
#include "formats/gltf/accessor.h"
#include "formats/gltf/nodes.h"
#include "formats/gltf/primitive.h"

#include <stdlib.h>

// What is known of one of the file's meshes.
typedef struct mesh_record {
    bool counted, added;
    double primitives;  // As the JSON claims.
    size_t first_added; // The scene's mesh for its first primitive, in its default pose.
} mesh_record;

typedef struct assembly {
    gltf file;
    gltf_node *nodes;
    mesh_record *meshes;
} assembly;

static const char *const instance_keys[] = {"TRANSLATION", "ROTATION", "SCALE"};

static const json_t *instance_attributes(const json_t *node) {
    return json_object_get(gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
}

static size_t copies_of(const gltf *file, const json_t *node) {
    size_t copies = 0;
    bool instanced = false;
    for (size_t i = 0; i < COUNT_OF(instance_keys); i++) {
        const json_t *reference = json_object_get(instance_attributes(node), instance_keys[i]);
        size_t count = gltf_claimed_count(file, reference);
        copies = count > copies ? count : copies;
        instanced |= reference != NULL;
    }
    return instanced ? copies : 1;
}

static const json_t *shown_node(const assembly *work, size_t number) {
    const json_t *node = json_array_get(json_object_get(work->file.root, "nodes"), number);
    return work->nodes[number].shown && json_object_get(node, "mesh") ? node : NULL;
}

// From the JSON alone, before any buffer is read or any instance made.
static bool check_totals(assembly *work) {
    const gltf *file = &work->file;
    double instances = 0;
    double primitives = 0;
    for (size_t i = 0; i < gltf_count(file, "nodes"); i++) {
        const json_t *reference = json_object_get(shown_node(work, i), "mesh");
        if (!reference) {
            continue;
        }
        const json_t *object = gltf_item(file, "meshes", reference);
        if (!object) {
            return false;
        }
        const json_t *listed = json_object_get(object, "primitives");
        mesh_record *record = &work->meshes[gltf_size(reference, 0)];
        for (size_t number = 0; !record->counted && number < json_array_size(listed); number++) {
            record->primitives +=
                (double)gltf_claimed_primitives(file, json_array_get(listed, number));
        }
        record->counted = true;
        double copies = (double)copies_of(file, shown_node(work, i));
        instances += copies * fmax((double)json_array_size(listed), 1);
        primitives += copies * record->primitives;
    }
    return check_drawn_totals(instances, primitives, file->why);
}

// Released with free.
static pvy_mat4 *joint_matrices(assembly *work, const json_t *reference, size_t *count) {
    gltf *file = &work->file;
    const json_t *skin = gltf_item(file, "skins", reference);
    const json_t *joints = json_object_get(skin, "joints");
    accessor inverse_binds;
    *count = json_array_size(joints);
    if (!skin ||
        !gltf_accessor(file, json_object_get(skin, "inverseBindMatrices"), &inverse_binds) ||
        !gltf_may_store(file, *count * sizeof(double))) {
        return NULL;
    }
    pvy_mat4 *matrices = calloc(*count + 1, sizeof *matrices);
    for (size_t i = 0; matrices && i < *count; i++) {
        if (!gltf_item(file, "nodes", json_array_get(joints, i))) {
            free(matrices);
            return NULL;
        }
        pvy_mat4 inverse_bind = pvy_mat4_identity();
        accessor_get(&inverse_binds, i, inverse_bind.m, 16);
        matrices[i] = pvy_mat4_multiply(
            work->nodes[gltf_size(json_array_get(joints, i), 0)].to_world, inverse_bind);
    }
    if (!matrices) {
        out_of_memory(file->why);
    }
    return matrices;
}

static bool add_meshes(gltf *file, const json_t *listed, const gltf_pose *pose) {
    bool added = gltf_may_store(file, json_array_size(listed) * sizeof(struct mesh));
    for (size_t i = 0; added && i < json_array_size(listed); i++) {
        added = gltf_add_primitive(file, json_array_get(listed, i), pose);
    }
    return added;
}

static bool add_instances(gltf *file, const json_t *node, pvy_mat4 to_world, size_t first_mesh,
                          size_t mesh_count) {
    accessor sources[3];
    for (size_t i = 0; i < 3; i++) {
        if (!gltf_accessor(file, json_object_get(instance_attributes(node), instance_keys[i]),
                           &sources[i])) {
            return false;
        }
        if (!sources[i].data && sources[i].count > file->bytes_read) {
            return FAIL(file->why, "an accessor promises %zu instances, and has no buffer",
                        sources[i].count);
        }
    }
    size_t copies = copies_of(file, node);
    for (size_t copy = 0; copy < copies; copy++) {
        double values[3][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        for (size_t i = 0; i < 3; i++) {
            accessor_get(&sources[i], copy, values[i], 4);
        }
        pvy_mat4 transform =
            pvy_mat4_multiply(to_world, gltf_compose(values[0], values[1], values[2]));
        for (size_t i = 0; i < mesh_count; i++) {
            if (!scene_add_instance(file->source->model, first_mesh + i, transform, file->why)) {
                return false;
            }
        }
    }
    return true;
}

static bool has_joints(const json_t *listed) {
    return json_object_get(json_object_get(json_array_get(listed, 0), "attributes"), "JOINTS_0") !=
           NULL;
}

// Nodes share a mesh unless a skin or their own weights pose it. A skinned mesh goes where its
// joints are, whatever its node's own transform.
static bool add_node(assembly *work, const json_t *node, pvy_mat4 to_world) {
    gltf *file = &work->file;
    const json_t *object = gltf_item(file, "meshes", json_object_get(node, "mesh"));
    const json_t *listed = json_object_get(object, "primitives");
    const json_t *skin = has_joints(listed) ? json_object_get(node, "skin") : NULL;
    const json_t *own_weights = json_object_get(node, "weights");
    gltf_pose pose = {own_weights ? own_weights : json_object_get(object, "weights"), NULL, 0};
    pvy_mat4 *joints = skin ? joint_matrices(work, skin, &pose.joint_count) : NULL;
    if (skin && !joints) {
        return false;
    }
    pose.joints = joints;
    mesh_record posed = {0};
    mesh_record *record =
        skin || own_weights ? &posed : &work->meshes[gltf_size(json_object_get(node, "mesh"), 0)];
    if (!record->added) {
        record->first_added = file->source->model->meshes.count;
        record->added = add_meshes(file, listed, &pose);
    }
    free(joints);
    return record->added &&
           add_instances(file, node, pose.joint_count ? pvy_mat4_identity() : to_world,
                         record->first_added, json_array_size(listed));
}

static bool assemble(assembly *work) {
    gltf *file = &work->file;
    work->nodes = gltf_place_nodes(file);
    work->meshes = calloc(gltf_count(file, "meshes") + 1, sizeof *work->meshes);
    if (!work->nodes || !(work->meshes ? check_totals(work) : out_of_memory(file->why))) {
        return false;
    }
    for (size_t i = 0; i < gltf_count(file, "nodes"); i++) {
        if (shown_node(work, i) && !add_node(work, shown_node(work, i), work->nodes[i].to_world)) {
            return false;
        }
    }
    return true;
}

static bool read_document(reading *source, bool converted) {
    assembly work = {0};
    bool read = gltf_open(&work.file, source, converted) && assemble(&work);
    free(work.nodes);
    free(work.meshes);
    gltf_close(&work.file);
    return read;
}

bool read_converted_gltf(reading *source) {
    return read_document(source, true);
}

static bool read_gltf(reading *source) {
    source->model->unit = "meter";
    return read_document(source, false);
}

static bool recognize_gltf(const file_head *head) {
    span text = span_trimmed(without_byte_order_mark(head->bytes));
    return (span_length(head->bytes) >= 8 && memcmp(head->bytes.start, "glTF", 4) == 0 &&
            !head->is_text) ||
           (head->is_text && span_begins(text, "{") &&
            (span_has(text, "\"asset\"") || span_has(text, "\"accessors\"")));
}

const model_format gltf_format = {"gltf",         "gltf glb vrm", {0, 1, 0},
                                  recognize_gltf, read_gltf,      false};
