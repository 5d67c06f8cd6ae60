// glTF 2.0: giving the default scene's nodes their meshes, skins, morph weights and copies.
#include "formats/gltf/gltf.h"

#include "base/lines.h"
#include "formats/gltf/accessor.h"
#include "formats/gltf/animations.h"
#include "formats/gltf/buffers.h"
#include "formats/gltf/materials.h"
#include "formats/gltf/nodes.h"
#include "formats/gltf/primitive.h"

#include <stdlib.h>

// What is known of one of the file's meshes.
typedef struct mesh_record {
    bool counted, added;
    gltf_mesh_use use;
    double primitives;  // As the JSON claims.
    slice meshes;       // The asset's: one for each primitive.
    uint32_t name;      // For nodes that have none.
    size_t posed_bytes; // What a posed copy takes.
    size_t target_count;
} mesh_record;

typedef struct assembly {
    gltf file;
    gltf_node *nodes;
    mesh_record *meshes;
    slice *skins; // The asset's joints for each, once they are read.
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
    return gltf_node_shows(&work->nodes[number]) && json_object_get(node, "mesh") ? node : NULL;
}

static bool is_skinned(const json_t *node, const json_t *primitives) {
    return json_object_get(node, "skin") &&
           json_object_get(json_object_get(json_array_get(primitives, 0), "attributes"),
                           "JOINTS_0");
}

// Notes how each mesh is used and checks the limits, from the JSON alone.
static bool survey_meshes(assembly *work) {
    const gltf *file = &work->file;
    double instances = 0;
    double primitives = 0;
    for (size_t i = 0; i < gltf_count(file, "nodes"); i++) {
        const json_t *node = shown_node(work, i);
        const json_t *reference = json_object_get(node, "mesh");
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
        record->use.skinned |= is_skinned(node, listed);
        record->use.morphs_vary |= work->nodes[i].morphs || json_object_get(node, "weights");
        double copies = (double)copies_of(file, node);
        instances += copies * fmax((double)json_array_size(listed), 1);
        primitives += copies * record->primitives;
    }
    return check_drawn_totals(instances, primitives, file->why);
}

static bool read_skin(assembly *work, const json_t *reference, slice *result) {
    gltf *file = &work->file;
    struct asset *asset = file->source->asset;
    const json_t *skin = gltf_item(file, "skins", reference);
    const json_t *joints = json_object_get(skin, "joints");
    accessor inverse_binds;
    if (!skin || !gltf_may_store(file, json_array_size(joints) * sizeof(double)) ||
        !gltf_accessor(file, json_object_get(skin, "inverseBindMatrices"), &inverse_binds)) {
        return false;
    }
    slice *known = &work->skins[gltf_size(reference, 0)];
    known->first = known->count > 0 ? known->first : (uint32_t)asset->joints.count;
    for (; known->count < json_array_size(joints); known->count++) {
        const json_t *node = json_array_get(joints, known->count);
        if (!gltf_item(file, "nodes", node)) {
            return false;
        }
        struct joint joint = {work->nodes[gltf_size(node, 0)].number, pvy_mat4_identity()};
        accessor_get(&inverse_binds, known->count, joint.inverse_bind.m, 16);
        if (!ARRAY_PUSH(asset->joints, joint)) {
            return out_of_memory(file->why);
        }
    }
    *result = *known;
    return true;
}

static bool add_meshes(gltf *file, const json_t *object, mesh_record *record) {
    struct asset *asset = file->source->asset;
    const json_t *primitives = json_object_get(object, "primitives");
    record->meshes = (slice){(uint32_t)asset->meshes.count, (uint32_t)json_array_size(primitives)};
    record->use.weights = json_object_get(object, "weights");
    if (!gltf_may_store(file, record->meshes.count * sizeof(struct mesh))) {
        return false;
    }
    for (size_t i = 0; i < record->meshes.count; i++) {
        if (!gltf_add_primitive(file, json_array_get(primitives, i), &record->use)) {
            return false;
        }
        const struct mesh *mesh = &asset->meshes.items[asset->meshes.count - 1];
        size_t targets = mesh->deformer ? mesh->deformer->target_count : 0;
        record->target_count = targets > record->target_count ? targets : record->target_count;
        record->posed_bytes += mesh_bytes(mesh) + mesh->positions.count * targets;
    }
    record->added = true;
    return true;
}

static bool read_morph_weights(gltf *file, const json_t *object, const mesh_record *record,
                               slice *result) {
    struct asset *asset = file->source->asset;
    const json_t *weights = json_object_get(object, "weights");
    weights = weights ? weights : record->use.weights;
    *result = (slice){(uint32_t)asset->morph_weights.count, (uint32_t)record->target_count};
    bool read = gltf_may_store(file, 2 * record->target_count * sizeof(float));
    for (size_t i = 0; read && i < record->target_count; i++) {
        read = ARRAY_PUSH(asset->morph_weights,
                          (float)json_number_value(json_array_get(weights, i))) ||
               out_of_memory(file->why);
    }
    return read;
}

static bool read_copies(gltf *file, const json_t *object, struct node *node) {
    struct asset *asset = file->source->asset;
    accessor sources[3];
    for (size_t i = 0; i < 3; i++) {
        if (!gltf_accessor(file, json_object_get(instance_attributes(object), instance_keys[i]),
                           &sources[i])) {
            return false;
        }
        if (!sources[i].data && sources[i].count > file->bytes_read) {
            return FAIL(file->why, "an accessor promises %zu instances, and has no buffer",
                        sources[i].count);
        }
    }
    node->copies = (slice){(uint32_t)asset->copies.count, (uint32_t)copies_of(file, object)};
    node->meshes.count = node->copies.count > 0 ? node->meshes.count : 0;
    if (!ARRAY_RESERVE(asset->copies, node->copies.count)) {
        return out_of_memory(file->why);
    }
    for (size_t i = 0; i < node->copies.count; i++) {
        trs copy = IDENTITY_TRS;
        accessor_get(&sources[0], i, copy.translation, 3);
        accessor_get(&sources[1], i, copy.rotation, 4);
        accessor_get(&sources[2], i, copy.scale, 3);
        asset->copies.items[asset->copies.count++] = copy;
    }
    return true;
}

static bool attach_mesh(assembly *work, const json_t *object, struct node *node) {
    gltf *file = &work->file;
    const json_t *mesh = gltf_item(file, "meshes", json_object_get(object, "mesh"));
    mesh_record *record = &work->meshes[gltf_size(json_object_get(object, "mesh"), 0)];
    if (!record->added && !add_meshes(file, mesh, record)) {
        return false;
    }
    if (node->name == NO_NAME && record->name == NO_NAME) {
        record->name = asset_add_name(file->source->asset, span_of(gltf_text(mesh, "name")));
    }
    node->name = node->name == NO_NAME ? record->name : node->name;
    node->meshes = record->meshes;
    bool skinned = record->use.skinned && is_skinned(object, json_object_get(mesh, "primitives"));
    return (!(skinned || record->target_count > 0) || gltf_may_store(file, record->posed_bytes)) &&
           (!skinned || read_skin(work, json_object_get(object, "skin"), &node->joints)) &&
           (record->target_count == 0 ||
            read_morph_weights(file, object, record, &node->morph_weights)) &&
           (!instance_attributes(object) || read_copies(file, object, node));
}

static bool assemble(assembly *work) {
    gltf *file = &work->file;
    work->nodes = gltf_link_nodes(file);
    work->meshes = calloc(gltf_count(file, "meshes") + 1, sizeof *work->meshes);
    work->skins = calloc(gltf_count(file, "skins") + 1, sizeof *work->skins);
    bool read = work->nodes && ((work->meshes && work->skins) || out_of_memory(file->why)) &&
                gltf_add_nodes(file, work->nodes) && gltf_add_animations(file, work->nodes) &&
                gltf_add_variants(file) && survey_meshes(work);
    for (size_t i = 0; read && i < gltf_count(file, "nodes"); i++) {
        const json_t *object = shown_node(work, i);
        read = !object ||
               attach_mesh(work, object, &file->source->asset->nodes.items[work->nodes[i].number]);
    }
    return read;
}

static bool read_document(reading *source, bool converted) {
    assembly work = {0};
    bool read = gltf_open(&work.file, source, converted) && assemble(&work);
    free(work.nodes);
    free(work.meshes);
    free(work.skins);
    gltf_close(&work.file);
    return read;
}

bool read_converted_gltf(reading *source) {
    return read_document(source, true);
}

static bool read_gltf(reading *source) {
    source->asset->unit = "meter";
    return read_document(source, false);
}

static bool open_gltf_side_files(reading *source) {
    gltf file;
    bool opened = gltf_open(&file, source, false);
    if (opened) {
        gltf_touch_side_files(&file, "buffers");
        gltf_touch_side_files(&file, "images");
    }
    gltf_close(&file);
    return opened;
}

static bool recognize_gltf(const file_head *head) {
    if (is_gltf_1(head)) {
        return false;
    }
    span text = span_trimmed(without_byte_order_mark(head->bytes));
    return (span_length(head->bytes) >= 8 && memcmp(head->bytes.start, "glTF", 4) == 0 &&
            !head->is_text) ||
           (head->is_text && span_begins(text, "{") &&
            (span_has(text, "\"asset\"") || span_has(text, "\"accessors\"")));
}

const model_format gltf_format = {"gltf",         "gltf glb vrm", {0, 1, 0}, UP_DECLARED,
                                  recognize_gltf, read_gltf,      false,     open_gltf_side_files};
