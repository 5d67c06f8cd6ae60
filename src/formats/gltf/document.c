#include "formats/gltf/document.h"

#include "base/bytes.h"
#include "base/lines.h"

#include <inttypes.h>
#include <stdlib.h>

// A value costs Jansson up to 200 bytes, so the first limit is 2 GiB at worst. It is enough for a
// million nodes with a name, a mesh and a place each.
enum { MOST_VALUES = 10000000, MOST_DEPTH = 256, MOST_JSON_BYTES = 1 << 30 };
enum { FREE_GIBIBYTES = 2, MOST_GROWTH = 100 };
enum { GLB_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

bool gltf_may_store(gltf *file, uint64_t bytes) {
    file->bytes_stored += bytes;
    if (file->bytes_stored > ((uint64_t)FREE_GIBIBYTES << 30) + MOST_GROWTH * file->bytes_read) {
        return FAIL(file->why,
                    "would unpack to more than the limit of %d GiB plus %d times its size",
                    FREE_GIBIBYTES, MOST_GROWTH);
    }
    return may_go_on(file->source->file.progress, file->why);
}

size_t gltf_size(const json_t *value, size_t absent) {
    if (!value) {
        return absent;
    }
    double number = json_is_number(value) ? json_number_value(value) : -1;
    return number >= 0 && number <= 0x1p48 && number == floor(number) ? (size_t)number
                                                                      : GLTF_BAD_SIZE;
}

json_t *gltf_item(const gltf *file, const char *array, const json_t *reference) {
    json_t *item =
        json_array_get(json_object_get(file->root, array), gltf_size(reference, GLTF_BAD_SIZE));
    if (json_is_object(item)) {
        return item;
    }
    if (json_is_number(reference)) {
        record_failure(file->why, "refers to %s[%.15g], which is not there", array,
                       json_number_value(reference));
    } else {
        record_failure(file->why, "lacks a reference to one of its %s", array);
    }
    return NULL;
}

double gltf_number(const json_t *object, const char *key, double absent) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : absent;
}

void gltf_numbers(const json_t *object, const char *key, double *values, size_t count) {
    const json_t *array = json_object_get(object, key);
    for (size_t i = 0; json_array_size(array) >= count && i < count; i++) {
        values[i] = json_number_value(json_array_get(array, i));
    }
}

const char *gltf_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// Counts values and depth before Jansson spends memory on them.
static bool check_json_limits(span text, failure *why) {
    size_t values = 0;
    ptrdiff_t depth = 0;
    bool in_string = false;
    char before = ','; // The latest byte that is neither blank nor within a string.
    for (size_t i = 0; i < span_length(text); i++) {
        char byte = text.start[i];
        if (in_string) {
            in_string ^= byte == '"';
            i += byte == '\\' ? 1 : 0;
            continue;
        }
        if ((unsigned char)byte <= ' ') {
            continue;
        }
        bool closes = byte == '}' || byte == ']';
        values += !closes && (before == ',' || before == '{' || before == '[') ? 1 : 0;
        depth += (byte == '{' || byte == '[' ? 1 : 0) - (closes ? 1 : 0);
        in_string = byte == '"';
        before = byte;
        if (values > MOST_VALUES || depth > MOST_DEPTH) {
            return FAIL(why, "the JSON passes the limit of %d values or %d levels", MOST_VALUES,
                        MOST_DEPTH);
        }
    }
    return true;
}

static bool take_json(gltf *file, uint64_t size) {
    if (size > MOST_JSON_BYTES) {
        return FAIL(file->why, "the JSON is larger than the limit of 1 GiB");
    }
    const char *start = input_take(&file->source->file, (size_t)size);
    if (!start) {
        return FAIL(file->why, "the file is cut short in its JSON");
    }
    span text = span_trimmed(without_byte_order_mark((span){start, start + size}));
    if (!check_json_limits(text, file->why)) {
        return false;
    }
    if (!json_document_parse(&file->json, text, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL,
                             file->why)) {
        return false;
    }
    file->root = file->json.root;
    const json_error_t error = file->json.error;
    if (!file->root && json_error_code(&error) == json_error_premature_end_of_input) {
        return FAIL(file->why, "line %d: the JSON is cut short", error.line);
    }
    return file->root || FAIL(file->why, "line %d: bad JSON: %s", error.line, error.text);
}

static bool read_glb(gltf *file) {
    input *bytes = &file->source->file;
    const char *header = input_take(bytes, GLB_HEADER_SIZE + CHUNK_HEADER_SIZE);
    if (!header) {
        return FAIL(file->why, "the file is cut short in its GLB header");
    }
    if (load_uint32(header + 4) != 2) {
        return FAIL(file->why, "is GLB version %" PRIu32 ": save it as glTF 2",
                    load_uint32(header + 4));
    }
    if (load_uint32(header + 8) > bytes->size) {
        return FAIL(file->why, "header promises %" PRIu32 " bytes, file holds %" PRIu64,
                    load_uint32(header + 8), bytes->size);
    }
    if (!take_json(file, load_uint32(header + GLB_HEADER_SIZE))) {
        return false;
    }
    const char *chunk = input_take(bytes, CHUNK_HEADER_SIZE);
    if (!chunk || memcmp(chunk + 4, "BIN", 4) != 0) {
        return true;
    }
    size_t size = load_uint32(chunk);
    if (size <= input_remaining(bytes) && !input_fill_at_once(bytes, size, file->source->threads)) {
        return false;
    }
    const char *start = input_take(bytes, size);
    file->binary = start ? (span){start, start + size} : file->binary;
    return start || FAIL(file->why, "the file is cut short in its binary chunk");
}

static bool check_version(const gltf *file) {
    const char *version = gltf_text(json_object_get(file->root, "asset"), "version");
    if (version[0] == '\0') {
        return FAIL(file->why, "is JSON, but not glTF 2: it has no asset version");
    }
    return version[0] == '2' || FAIL(file->why, "is glTF %.20s: save it as glTF 2", version);
}

static bool changes_only_the_look(span name) {
    static const char *const starts[] = {"khr_materials_", "ext_materials_", "khr_texture_",
                                         "ext_texture_",   "msft_texture_",  "msft_packing_",
                                         "khr_lights_",    "ext_lights_",    "khr_techniques_",
                                         "khr_animation_", "khr_xmp",        "adobe_materials_"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (span_begins(name, starts[i])) {
            return true;
        }
    }
    return false;
}

static bool check_extensions(const gltf *file) {
    const json_t *required = json_object_get(file->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *text = json_string_value(json_array_get(required, i));
        span name = span_of(text ? text : "");
        if (span_among(
                name,
                "KHR_mesh_quantization KHR_draco_mesh_compression EXT_meshopt_compression "
                "EXT_mesh_gpu_instancing KHR_texture_transform KHR_materials_unlit "
                "EXT_texture_webp KHR_node_visibility "
                "KHR_materials_pbrSpecularGlossiness KHR_materials_emissive_strength "
                "KHR_materials_clearcoat KHR_materials_sheen KHR_materials_specular "
                "KHR_materials_ior KHR_materials_transmission KHR_materials_volume "
                "KHR_materials_iridescence KHR_materials_anisotropy KHR_materials_variants")) {
            continue;
        }
        if (span_is(name, "khr_meshopt_compression")) {
            return FAIL(file->why, "needs the glTF extension KHR_meshopt_compression, which "
                                   "pivotry does not read: " MESHOPT_REMEDY);
        }
        if (!changes_only_the_look(name)) {
            return FAIL(file->why, "needs the glTF extension %.*s, which pivotry does not support",
                        SPAN_QUOTE(name));
        }
        asset_warn(file->source->asset,
                   "the glTF extension %.*s is not supported, so the look may differ",
                   SPAN_QUOTE(name));
    }
    return true;
}

bool gltf_open(gltf *file, reading *source, bool converted) {
    *file = (gltf){.source = source,
                   .why = source->why,
                   .bytes_read = source->file.size,
                   .converted = converted};
    if (!input_fill(&source->file, 4)) {
        return false;
    }
    bool binary = span_begins((span){source->file.at, source->file.end}, "gltf");
    if (!(binary ? read_glb(file) : take_json(file, input_remaining(&source->file))) ||
        !check_version(file) || !check_extensions(file)) {
        return false;
    }
    file->buffers = calloc(gltf_count(file, "buffers") + 1, sizeof *file->buffers);
    file->views = calloc(gltf_count(file, "bufferViews") + 1, sizeof *file->views);
    file->materials = calloc(gltf_count(file, "materials") + 1, sizeof *file->materials);
    file->images = calloc(2 * gltf_count(file, "images") + 1, sizeof *file->images);
    return (file->buffers && file->views && file->materials && file->images) ||
           out_of_memory(file->why);
}

static void free_blobs(gltf_blob *blobs, size_t count) {
    for (size_t i = 0; blobs && i < count; i++) {
        free(blobs[i].owned);
    }
    free(blobs);
}

void gltf_close(gltf *file) {
    free_blobs(file->buffers, gltf_count(file, "buffers"));
    free_blobs(file->views, gltf_count(file, "bufferViews"));
    free_blobs(file->side_blobs.items, file->side_blobs.count);
    name_map_free(&file->side_numbers);
    free(file->materials);
    free(file->images);
    json_document_free(&file->json);
}
