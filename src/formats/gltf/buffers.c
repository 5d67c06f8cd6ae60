#include "formats/gltf/buffers.h"

#include "base/escapes.h"
#include "formats/unpackers.h"

#include <meshoptimizer.h>
#include <stdlib.h>

// Neither of meshoptimizer's codecs can shrink data further than this.
enum { MOST_MESHOPT_RATIO = 128 };

static bool decode_data_uri(span uri, gltf_blob *blob, failure *why) {
    const char *comma = memchr(uri.start, ',', span_length(uri));
    if (!comma || comma - uri.start < 7 || !span_is((span){comma - 7, comma}, ";base64")) {
        return FAIL(why, "is a data URI that is not base64");
    }
    blob->owned = malloc(span_length(uri));
    if (!blob->owned) {
        return out_of_memory(why);
    }
    blob->bytes = decode_base64((span){comma + 1, uri.end}, blob->owned);
    return blob->bytes.start || FAIL(why, "is a data URI with bad base64");
}

static bool read_once(gltf *file, input *opened, span *bytes) {
    uint32_t *number = name_map_enter(&file->side_numbers, SPAN_OF_VALUE(opened->identity));
    if (number && *number == NOT_IN_MAP && ARRAY_RESERVE(file->side_blobs, 1)) {
        bool filled = input_fill_at_once(opened, (size_t)opened->size, file->source->threads);
        char *owned = filled ? input_read_rest(opened) : NULL;
        if (!owned) {
            return false;
        }
        *number = (uint32_t)file->side_blobs.count++;
        file->side_blobs.items[*number] = (gltf_blob){{owned, owned + opened->size}, owned};
        file->bytes_read += opened->size;
    }
    if (!number || *number == NOT_IN_MAP) {
        return false;
    }
    *bytes = file->side_blobs.items[*number].bytes;
    return true;
}

// Some exporters do not percent-encode names, so a name is tried both decoded and as written.
static bool read_side_file(gltf *file, span uri, head_check *check, gltf_blob *blob, failure *why) {
    char decoded[PATH_MAX];
    char path[PATH_MAX];
    input opened;
    side_file_rules rules = file->source->side_files;
    rules.check = check;
    rules.is_buffer = !check;
    span name = span_length(uri) < PATH_MAX ? decode_percents(uri, decoded) : uri;
    failure first = {0};
    failure second = {0};
    if (!open_side_file(rules, name, &opened, path, &first) &&
        !open_side_file(rules, uri, &opened, path, &second)) {
        return FAIL(why, "%s", first.message);
    }
    opened.progress = check ? NULL : file->source->file.progress;
    bool read = read_once(file, &opened, &blob->bytes);
    input_close(&opened);
    return read || FAIL(why, "%s", has_failed(opened.why) ? opened.why->message : OUT_OF_MEMORY);
}

bool gltf_load_uri(gltf *file, const json_t *uri, head_check *check, gltf_blob *blob,
                   failure *why) {
    if (!json_is_string(uri)) {
        return FAIL(why, "has no data");
    }
    span text = {json_string_value(uri), json_string_value(uri) + json_string_length(uri)};
    return span_begins(text, "data:") ? decode_data_uri(text, blob, why)
                                      : read_side_file(file, text, check, blob, why);
}

void gltf_touch_side_files(const gltf *file, const char *array) {
    const json_t *items = json_object_get(file->root, array);
    for (size_t i = 0; i < json_array_size(items); i++) {
        char decoded[PATH_MAX];
        span uri = span_of(gltf_text(json_array_get(items, i), "uri"));
        if (span_length(uri) < PATH_MAX && !span_begins(uri, "data:") &&
            !touch_side_file(file->source->side_files, decode_percents(uri, decoded))) {
            touch_side_file(file->source->side_files, uri);
        }
    }
}

static bool buffer_bytes(gltf *file, const json_t *reference, span *bytes) {
    const json_t *buffer = gltf_item(file, "buffers", reference);
    if (!buffer) {
        return false;
    }
    size_t number = gltf_size(reference, 0);
    const json_t *uri = json_object_get(buffer, "uri");
    gltf_blob *blob = &file->buffers[number];
    blob->bytes = !uri && number == 0 ? file->binary : blob->bytes;
    failure cause = {0};
    if (!blob->bytes.start) {
        free(blob->owned);
        blob->owned = NULL;
        if (!gltf_load_uri(file, uri, NULL, blob, &cause)) {
            span name = span_of(gltf_text(buffer, "uri"));
            name = span_begins(name, "data:") ? span_of("") : name;
            return FAIL(file->why, "buffer %zu %.*s: %s", number, SPAN_QUOTE(name), cause.message);
        }
    }
    *bytes = blob->bytes;
    return true;
}

// `range` is a buffer view, or its meshopt extension.
static bool range_bytes(gltf *file, const json_t *range, span *bytes) {
    span buffer;
    if (!buffer_bytes(file, json_object_get(range, "buffer"), &buffer)) {
        return false;
    }
    size_t offset = gltf_size(json_object_get(range, "byteOffset"), 0);
    size_t length = gltf_size(json_object_get(range, "byteLength"), GLTF_BAD_SIZE);
    if (offset > span_length(buffer) || length > span_length(buffer) - offset) {
        return FAIL(file->why,
                    "a buffer view runs past the %zu bytes of buffer %.0f: is that cut short?",
                    span_length(buffer), gltf_number(range, "buffer", 0));
    }
    *bytes = (span){buffer.start + offset, buffer.start + offset + length};
    return true;
}

typedef enum meshopt_mode { MESHOPT_ATTRIBUTES, MESHOPT_TRIANGLES, MESHOPT_INDICES } meshopt_mode;
typedef enum meshopt_filter {
    FILTER_NONE,
    FILTER_OCTAHEDRAL,
    FILTER_QUATERNION,
    FILTER_EXPONENTIAL
} meshopt_filter;

typedef struct meshopt_layout {
    size_t count, stride;
    int mode, filter;
} meshopt_layout;

// meshoptimizer asserts these conditions, so they must be checked before calling it.
static bool is_meshopt_layout(meshopt_layout layout) {
    size_t stride = layout.stride;
    if (layout.mode == MESHOPT_TRIANGLES || layout.mode == MESHOPT_INDICES) {
        return (stride == 2 || stride == 4) && layout.filter == FILTER_NONE &&
               (layout.mode == MESHOPT_INDICES || layout.count % 3 == 0);
    }
    return layout.mode == MESHOPT_ATTRIBUTES && stride > 0 && stride <= 256 && stride % 4 == 0 &&
           layout.filter >= 0 && (layout.filter != FILTER_OCTAHEDRAL || stride <= 8) &&
           (layout.filter != FILTER_QUATERNION || stride == 8);
}

static bool decode_stream(meshopt_layout layout, span packed, void *unpacked) {
    int (*decode)(void *, size_t, size_t, const unsigned char *, size_t) =
        meshopt_decodeVertexBuffer;
    decode = layout.mode == MESHOPT_TRIANGLES ? meshopt_decodeIndexBuffer : decode;
    decode = layout.mode == MESHOPT_INDICES ? meshopt_decodeIndexSequence : decode;
    return decode(unpacked, layout.count, layout.stride, (const unsigned char *)packed.start,
                  span_length(packed)) == 0;
}

static bool decompress(meshopt_layout layout, span packed, void *unpacked, failure *why) {
    if (!decode_stream(layout, packed, unpacked)) {
        int header = span_is_empty(packed) ? 0 : (unsigned char)packed.start[0];
        return header > 0xa0 && header <= 0xaf
                   ? FAIL(why,
                          "uses version %d of meshopt's vertex codec, "
                          "which this build does not read: " MESHOPT_REMEDY,
                          header & 15)
                   : FAIL(why, "has damaged EXT_meshopt_compression data");
    }
    if (layout.filter == FILTER_OCTAHEDRAL) {
        meshopt_decodeFilterOct(unpacked, layout.count, layout.stride);
    } else if (layout.filter == FILTER_QUATERNION) {
        meshopt_decodeFilterQuat(unpacked, layout.count, layout.stride);
    } else if (layout.filter == FILTER_EXPONENTIAL) {
        meshopt_decodeFilterExp(unpacked, layout.count, layout.stride);
    }
    return true;
}

static bool unpack_view(gltf *file, const json_t *extension, gltf_blob *blob) {
    const char *filter = gltf_text(extension, "filter");
    meshopt_layout layout = {
        gltf_size(json_object_get(extension, "count"), GLTF_BAD_SIZE),
        gltf_size(json_object_get(extension, "byteStride"), 0),
        span_place_among(span_of(gltf_text(extension, "mode")), "attributes triangles indices"),
        filter[0] ? span_place_among(span_of(filter), "none octahedral quaternion exponential")
                  : FILTER_NONE};
    span packed;
    if (!range_bytes(file, extension, &packed)) {
        return false;
    }
    if (!is_meshopt_layout(layout) ||
        layout.count > MOST_MESHOPT_RATIO * span_length(packed) / layout.stride) {
        return FAIL(file->why, "has an EXT_meshopt_compression view whose mode, filter, stride or "
                               "count is impossible");
    }
    size_t size = layout.count * layout.stride;
    if (!gltf_may_store(file, size) || !load_unpackers(file->why)) {
        return false;
    }
    free(blob->owned);
    blob->owned = malloc(size + 1);
    if (!(blob->owned ? decompress(layout, packed, blob->owned, file->why)
                      : out_of_memory(file->why))) {
        return false;
    }
    blob->bytes = (span){blob->owned, blob->owned + size};
    return true;
}

bool gltf_view_bytes(gltf *file, const json_t *reference, span *bytes) {
    const json_t *view = gltf_item(file, "bufferViews", reference);
    const json_t *extension = gltf_extension(view, "EXT_meshopt_compression");
    if (!view || !extension) {
        return view && range_bytes(file, view, bytes);
    }
    gltf_blob *blob = &file->views[gltf_size(reference, 0)];
    bool ready = blob->bytes.start || unpack_view(file, extension, blob);
    *bytes = blob->bytes;
    return ready;
}
