#include "formats/gltf/streams.h"

#include "formats/gltf/buffers.h"
#include "formats/gltf/draco.h"
#include "formats/unpackers.h"

#include <stdio.h>
#include <stdlib.h>

static accessor from_draco(struct draco_array array, bool normalized) {
    number_type type = (number_type)array.type;
    return (accessor){.data = array.data,
                      .count = array.count,
                      .stride = array.components * number_size(type),
                      .type = type,
                      .components = array.components,
                      .normalized = normalized};
}

static bool open_attribute(gltf *file, const json_t *primitive, streams *opened, const char *name,
                           accessor *result) {
    const json_t *compressed =
        json_object_get(gltf_extension(primitive, "KHR_draco_mesh_compression"), "attributes");
    const json_t *id = json_object_get(compressed, name);
    if (!gltf_accessor(file, json_object_get(json_object_get(primitive, "attributes"), name),
                       result)) {
        return false;
    }
    struct draco_array array;
    if (id && !draco_attribute(opened->draco, (uint32_t)gltf_size(id, 0), &array)) {
        return FAIL(file->why, "its Draco data lacks the attribute %s", name);
    }
    *result = id ? from_draco(array, result->normalized) : *result;
    return true;
}

static bool open_set(gltf *file, const json_t *primitive, streams *opened, const char *stem,
                     size_t set, accessor *result) {
    char name[48];
    snprintf(name, sizeof name, "%s_%zu", stem, set);
    return open_attribute(file, primitive, opened, name, result);
}

static bool open_indices(gltf *file, const json_t *primitive, streams *result) {
    const json_t *extension = gltf_extension(primitive, "KHR_draco_mesh_compression");
    result->indexed = extension || json_object_get(primitive, "indices");
    if (!extension) {
        return gltf_accessor(file, json_object_get(primitive, "indices"), &result->indices);
    }
    span bytes;
    if (!gltf_view_bytes(file, json_object_get(extension, "bufferView"), &bytes) ||
        !load_unpackers(file->why)) {
        return false;
    }
    result->draco = draco_decode(bytes.start, span_length(bytes));
    if (!result->draco) {
        return FAIL(file->why, "has damaged KHR_draco_mesh_compression data");
    }
    result->indices = from_draco(draco_indices(result->draco), false);
    return true;
}

static bool open_morphs(gltf *file, const json_t *primitive, const gltf_mesh_use *use,
                        streams *result) {
    const json_t *targets = json_object_get(primitive, "targets");
    for (size_t i = 0; i < json_array_size(targets); i++) {
        const json_t *target = json_array_get(targets, i);
        morph added = {.weight = json_number_value(json_array_get(use->weights, i))};
        if (added.weight == 0 && !use->morphs_vary) {
            continue;
        }
        if (!gltf_accessor(file, json_object_get(target, "POSITION"), &added.positions) ||
            !gltf_accessor(file, json_object_get(target, "NORMAL"), &added.normals)) {
            return false;
        }
        if (!ARRAY_PUSH(result->morphs, added)) {
            return out_of_memory(file->why);
        }
    }
    return true;
}

static bool open_texturing(gltf *file, const json_t *primitive, const gltf_surface *surface,
                           streams *result) {
    accessor *uvs[2] = {&result->attributes[UV], &result->second_uvs};
    bool opened = !surface->uses_tangents ||
                  open_attribute(file, primitive, result, "TANGENT", &result->tangents);
    for (int i = 0; opened && i < 2; i++) {
        opened = !surface->uses_uvs[i] ||
                 open_set(file, primitive, result, "TEXCOORD", surface->uv_sets[i], uvs[i]);
    }
    return opened;
}

bool gltf_open_streams(gltf *file, const json_t *primitive, const gltf_surface *surface,
                       const gltf_mesh_use *use, streams *result) {
    *result = (streams){.screen_colors = file->converted};
    accessor *attributes = result->attributes;
    bool opened = open_indices(file, primitive, result) &&
                  open_attribute(file, primitive, result, "POSITION", &attributes[POSITION]) &&
                  open_attribute(file, primitive, result, "NORMAL", &attributes[NORMAL]) &&
                  open_set(file, primitive, result, "COLOR", 0, &attributes[COLOR]) &&
                  open_texturing(file, primitive, surface, result) &&
                  open_morphs(file, primitive, use, result);
    for (size_t set = 0; opened && set < MOST_JOINT_SETS; set++) {
        opened = open_set(file, primitive, result, "JOINTS", set, &result->joints[set]) &&
                 open_set(file, primitive, result, "WEIGHTS", set, &result->weights[set]);
    }
    // An accessor with no buffer is zeros, and could claim any number of them.
    const accessor *counted = result->indexed ? &result->indices : &attributes[POSITION];
    if (opened && !counted->data && counted->count > file->bytes_read) {
        return FAIL(file->why, "an accessor promises %zu elements, and has no buffer",
                    counted->count);
    }
    return opened;
}

void gltf_free_streams(streams *opened) {
    free(opened->morphs.items);
    if (opened->draco) {
        draco_free(opened->draco);
    }
}
