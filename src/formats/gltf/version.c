// Telling glTF 1 from the start of a file.
#include "base/bytes.h"
#include "base/lines.h"
#include "formats/gltf/gltf.h"

// From its opening quote to its closing one, or to the end.
static span take_string(span *text) {
    span inside = {text->start + 1, text->start + 1};
    while (inside.end < text->end && *inside.end != '"') {
        inside.end += *inside.end == '\\' && inside.end + 1 < text->end ? 2 : 1;
    }
    text->start = inside.end < text->end ? inside.end + 1 : text->end;
    return inside;
}

// The version may lie anywhere in the JSON. But glTF 2's arrays are all objects in glTF 1, so the
// first of them tells. An empty object does not count, since it is an easy slip in glTF 2.
static bool has_objects_for_arrays(span text) {
    span key = span_of("");
    for (ptrdiff_t depth = 0; !span_is_empty(text);) {
        char byte = *text.start;
        if (byte == '"') {
            key = take_string(&text);
            continue;
        }
        bool opens = byte == '{' || byte == '[';
        text.start++;
        skip_blanks(&text);
        if (opens && depth == 1 && !span_begins(text, "}") &&
            span_among(key, "accessors animations bufferViews buffers images materials meshes "
                            "nodes scenes")) {
            return byte == '{';
        }
        depth += (opens ? 1 : 0) - (byte == '}' || byte == ']' ? 1 : 0);
    }
    return false;
}

bool is_gltf_1(const file_head *head) {
    if (span_length(head->bytes) >= 8 && memcmp(head->bytes.start, "glTF", 4) == 0) {
        return load_uint32(head->bytes.start + 4) == 1;
    }
    span text = span_trimmed(without_byte_order_mark(head->bytes));
    return span_begins(text, "{") && span_has(text, "\"accessors\"") &&
           has_objects_for_arrays(text);
}
