#include "import/glb.h"

#include "base/unicode.h"
#include "import/memory.h"

enum { GLB_MAGIC = 0x46546c67, JSON_CHUNK = 0x4e4f534a, BINARY_CHUNK = 0x004e4942 };
enum { HEADERS_SIZE = 12 + 8 + 8 };

static void *allocate_for_json(size_t size) {
    return allocate(size, 1);
}

glb glb_create(void) {
    json_set_alloc_funcs(allocate_for_json, free);
    return (glb){.root = json_pack("{s{ss}s[{}]}", "asset", "version", "2.0", "scenes")};
}

void glb_free(glb *file) {
    json_decref(file->root);
    free(file->binary.items);
    text_list_free(&file->warnings);
}

void glb_warn(glb *file, const char *text) {
    for (size_t i = 0; i < file->warnings.count; i++) {
        if (strcmp(file->warnings.items[i], text) == 0) {
            return;
        }
    }
    require_memory(text_list_add(&file->warnings, span_of(text)));
}

json_int_t append_to(json_t *object, const char *array, json_t *item) {
    if (!json_object_get(object, array)) {
        json_object_set_new(object, array, json_array());
    }
    json_array_append_new(json_object_get(object, array), item);
    return (json_int_t)json_array_size(json_object_get(object, array)) - 1;
}

json_int_t glb_add(glb *file, const char *array, json_t *item) {
    return append_to(file->root, array, item);
}

static size_t padding_after(size_t size) {
    return (4 - size % 4) % 4;
}

json_int_t glb_add_view(glb *file, const void *bytes, size_t size) {
    json_int_t offset = (json_int_t)file->binary.count;
    size_t padding = padding_after(size);
    require_memory(size == 0 || (ARRAY_APPEND(file->binary, bytes, size) &&
                                 ARRAY_APPEND(file->binary, "\0\0\0", padding)));
    return glb_add(
        file, "bufferViews",
        json_pack("{sisIsI}", "buffer", 0, "byteOffset", offset, "byteLength", (json_int_t)size));
}

json_int_t glb_add_accessor(glb *file, const void *values, size_t count, size_t components,
                            component_type type) {
    static const char *const shapes[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    size_t size = count * components * (type == COMPONENT_UINT16 ? 2 : 4);
    return glb_add(file, "accessors",
                   json_pack("{sIsisIss}", "bufferView", glb_add_view(file, values, size),
                             "componentType", (int)type, "count", (json_int_t)count, "type",
                             shapes[components]));
}

void glb_set_extension(glb *file, json_t *object, const char *name, json_t *value) {
    if (!json_object_get(object, "extensions")) {
        json_object_set_new(object, "extensions", json_object());
    }
    json_object_set_new(json_object_get(object, "extensions"), name, value);
    const json_t *used = json_object_get(file->root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        if (strcmp(json_string_value(json_array_get(used, i)), name) == 0) {
            return;
        }
    }
    glb_add(file, "extensionsUsed", json_string(name));
}

json_int_t add_sampler(json_t *clip, json_int_t times, json_int_t values) {
    return append_to(clip, "samplers", json_pack("{sIsI}", "input", times, "output", values));
}

void add_channel(json_t *clip, json_int_t sampler, uint32_t node, const char *path) {
    append_to(clip, "channels",
              json_pack("{sIs{sIss}}", "sampler", sampler, "target", "node", (json_int_t)node,
                        "path", path));
}

void set_name(json_t *object, const char *name) {
    // Jansson refuses a string that is not UTF-8.
    if (name[0] == '\0' || json_object_set_new(object, "name", json_string(name)) == 0) {
        return;
    }
    char *valid = strdup(name);
    require_memory(valid != NULL);
    make_valid_utf8(valid);
    json_object_set_new(object, "name", json_string(valid));
    free(valid);
}

json_t *number_array(const double *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(array, json_real(values[i]));
    }
    return array;
}

bool glb_write(glb *file, FILE *stream) {
    size_t binary_size = file->binary.count;
    glb_add(file, "buffers", json_pack("{sI}", "byteLength", (json_int_t)binary_size));
    char *text = json_dumps(file->root, JSON_COMPACT);
    require_memory(text != NULL);
    size_t padding = padding_after(strlen(text));
    size_t text_size = strlen(text) + padding;
    size_t total = HEADERS_SIZE + text_size + binary_size;
    if (total <= UINT32_MAX) {
        const uint32_t start[] = {GLB_MAGIC, 2, (uint32_t)total, (uint32_t)text_size, JSON_CHUNK};
        const uint32_t middle[] = {(uint32_t)binary_size, BINARY_CHUNK};
        fputc('\n', stream);
        fwrite(start, sizeof start, 1, stream);
        fputs(text, stream);
        fwrite("   ", 1, padding, stream);
        fwrite(middle, sizeof middle, 1, stream);
        fwrite(binary_size ? file->binary.items : "", 1, binary_size, stream);
    }
    free(text);
    return total <= UINT32_MAX;
}
