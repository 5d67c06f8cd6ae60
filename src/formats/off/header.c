#include "formats/off/header.h"

#include "geometry/mesh.h"

// Visual C's "1.#INF" has no comment in it.
static span without_comment(span line) {
    for (const char *at = line.start; at < line.end; at++) {
        if (*at == '#' && (at == line.start || at[-1] != '.')) {
            return (span){line.start, at};
        }
    }
    return line;
}

bool off_find_word(line_reader *lines) {
    skip_blanks(&lines->rest);
    while (span_is_empty(lines->rest)) {
        if (!next_line(lines)) {
            return false;
        }
        lines->rest = span_trimmed(without_comment(lines->rest));
    }
    return true;
}

bool off_take_whole_number(line_reader *lines, const char *what, uint32_t *number) {
    off_find_word(lines);
    span rest = lines->rest;
    double value = 0;
    if (!take_number(&rest, &value) || !(value >= 0 && value == floor(value))) {
        return fail_expecting(lines, what);
    }
    if (value >= NO_INDEX) {
        return FAIL_AT_LINE(lines, "%s is past the limit of %u", what, NO_INDEX - 1);
    }
    lines->rest = rest;
    *number = (uint32_t)value;
    return true;
}

// Programs write the prefixes in any order, and ModelNet's files have no space before the counts.
static bool take_keyword(span *text, off_header *header) {
    enum { MOST_PREFIX_BYTES = 6 };
    span prefix = {text->start, text->start};
    while (prefix.end < text->end && span_length(prefix) < MOST_PREFIX_BYTES && *prefix.end &&
           strchr("STCN4stcn", *prefix.end)) {
        prefix.end++;
    }
    span rest = {prefix.end, text->end};
    if (!span_begins(rest, "off")) {
        return false;
    }
    rest.start += strlen("off");
    if (!span_is_empty(rest) && !is_blank(*rest.start) && !strchr("#0123456789", *rest.start)) {
        return false;
    }
    // The letter case tells normals from a dimension, unless the whole keyword is in lower case.
    bool lower_case = *prefix.end == 'o';
    header->has_uvs = span_has(prefix, lower_case ? "st" : "ST");
    header->has_colors = span_has(prefix, "C") || span_has(prefix, "c");
    header->has_normals = span_has(prefix, lower_case ? "n" : "N");
    header->homogeneous = span_has(prefix, "4");
    header->gives_dimension = !lower_case && span_has(prefix, "n");
    *text = rest;
    return true;
}

bool off_has_keyword(span text) {
    text = span_trimmed(without_byte_order_mark(text));
    while (span_begins(text, "#")) {
        take_text_line(&text);
        skip_blanks(&text);
    }
    return take_keyword(&text, &(off_header){0});
}

static bool is_one_word(span line) {
    take_word(&line);
    return span_is_empty(take_word(&line));
}

static bool read_dimension(line_reader *lines, off_header *header) {
    return off_take_whole_number(lines, "the number of dimensions", &header->dimension) &&
           ((header->dimension >= 2 && header->dimension <= MOST_OFF_DIMENSIONS) ||
            FAIL_AT_LINE(lines, "has %u dimensions, and the limits are 2 and %d", header->dimension,
                         MOST_OFF_DIMENSIONS));
}

// Nothing uses the number of edges, and some programs leave it out.
static bool read_counts(line_reader *lines, off_header *header) {
    if (!off_take_whole_number(lines, "the number of vertices", &header->vertex_count) ||
        !off_take_whole_number(lines, "the number of faces", &header->face_count)) {
        return false;
    }
    size_t line = lines->number;
    if (off_find_word(lines) && (lines->number == line || is_one_word(lines->rest))) {
        take_word(&lines->rest);
    }
    return header->face_count <= MOST_PRIMITIVES ||
           FAIL(lines->file->why, "header promises %u faces, and the limit is %d",
                header->face_count, MOST_PRIMITIVES);
}

bool off_read_header(line_reader *lines, off_header *header) {
    *header = (off_header){.dimension = 3};
    off_find_word(lines);
    if (take_keyword(&lines->rest, header)) {
        if (span_is(peek_word(lines->rest), "binary")) {
            return FAIL(lines->file->why, "is binary OFF: save it as ASCII OFF, or as PLY");
        }
    } else if (!take_number(&(span){lines->rest.start, lines->rest.end}, &(double){0})) {
        return fail_expecting(lines, "OFF or the number of vertices");
    } else {
        header->gives_dimension = is_one_word(lines->rest); // Qhull has it in the keyword's place.
    }
    return (!header->gives_dimension || read_dimension(lines, header)) &&
           read_counts(lines, header);
}
