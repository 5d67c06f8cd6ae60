// A property is a record of four strings (name, type, label and flags) and then its value.
#include "import/fbx_visibility.h"

#include "base/bytes.h"
#include "base/span.h"

#include <ctype.h>

enum { NAME, TYPE, LABEL, FLAGS, FIELD_COUNT };
enum { STRING_HEADER_SIZE = 5, LONGEST_RECORD = 200 };

// "S", a length of four bytes, and the text.
static bool take_binary_string(span *rest, span *text) {
    if (span_length(*rest) < STRING_HEADER_SIZE || rest->start[0] != 'S' ||
        load_uint32(rest->start + 1) > span_length(*rest) - STRING_HEADER_SIZE) {
        return false;
    }
    text->start = rest->start + STRING_HEADER_SIZE;
    rest->start = text->end = text->start + load_uint32(rest->start + 1);
    return true;
}

// With the comma and the blanks after it.
static bool take_quoted_string(span *rest, span *text) {
    if (!span_begins(*rest, "\"")) {
        return false;
    }
    text->start = rest->start + 1;
    text->end = memchr(text->start, '"', span_length(*rest) - 1);
    if (!text->end) {
        return false;
    }
    rest->start = text->end + 1;
    while (!span_is_empty(*rest) && (is_blank(*rest->start) || *rest->start == ',')) {
        rest->start++;
    }
    return true;
}

// Leaves `rest` at the value's first byte.
static bool take_record(span *rest, bool binary, span fields[FIELD_COUNT]) {
    for (int i = 0; i < FIELD_COUNT; i++) {
        if (!(binary ? take_binary_string : take_quoted_string)(rest, &fields[i])) {
            return false;
        }
    }
    return !span_is_empty(*rest) && span_same(fields[NAME], fields[TYPE]) &&
           (span_is(fields[NAME], "visibility") || span_is(fields[NAME], "visibility inheritance"));
}

static void store_length(char *text, size_t length) {
    uint32_t stored = (uint32_t)length;
    memcpy(text - sizeof stored, &stored, sizeof stored);
}

// The label, which nothing reads, grows by as much as the type shrinks.
static void retype_binary(char *type, const span fields[FIELD_COUNT], char value_code) {
    if (value_code != 'D' && value_code != 'F' && value_code != 'I') {
        return;
    }
    span plain = span_of(value_code == 'I' ? "int" : "Number");
    store_length(type, span_length(plain));
    char *header = mempcpy(type, plain.start, span_length(plain));
    char *label = header + STRING_HEADER_SIZE;
    *header = 'S';
    store_length(label, (size_t)(fields[LABEL].end - label));
    memset(label, ' ', (size_t)(fields[LABEL].end - label));
}

static void retype_text(char *type, const span fields[FIELD_COUNT], char first_digit) {
    if (!isdigit((unsigned char)first_digit)) {
        return;
    }
    span plain = span_of("Number\"");
    memset(type, ' ', span_length(fields[TYPE]) + 1);
    memcpy(type, plain.start, span_length(plain));
}

void expose_fbx_visibility(char *bytes, size_t size) {
    static const char word[] = "Visibility";
    const char *end = bytes + size;
    bool binary = span_begins((span){bytes, end}, "kaydara fbx binary");
    ptrdiff_t lead = binary ? STRING_HEADER_SIZE : 1;
    for (char *at = bytes; (at = memmem(at, (size_t)(end - at), word, strlen(word))); at++) {
        if (at - bytes < lead) {
            continue;
        }
        span rest = {at - lead, end - at > LONGEST_RECORD ? at + LONGEST_RECORD : end};
        span fields[FIELD_COUNT];
        if (take_record(&rest, binary, fields)) {
            char *type = bytes + (fields[TYPE].start - bytes);
            (binary ? retype_binary : retype_text)(type, fields, *rest.start);
        }
    }
}
