#include "formats/obj/statements.h"

// A comment is never continued, since its final backslash may be the end of a Windows path.
static bool is_continued(span line) {
    return !span_is_empty(line) && line.end[-1] == '\\' && !span_has(line, "#");
}

bool next_statement(line_reader *lines, joined_lines *joined) {
    if (!next_line(lines)) {
        return false;
    }
    lines->rest = span_trimmed(lines->rest);
    if (!is_continued(lines->rest)) {
        return true;
    }
    joined->count = 0;
    for (bool more = true; more;) {
        span piece = span_trimmed(lines->rest);
        size_t length = span_length(piece);
        if (!ARRAY_RESERVE(*joined, length + 1)) {
            return out_of_memory(lines->file->why);
        }
        memcpy(joined->items + joined->count, piece.start, length);
        joined->count += length;
        more = is_continued(piece);
        if (more) {
            joined->items[joined->count - 1] = ' ';
            more = next_line(lines);
        }
    }
    lines->rest = (span){joined->items, joined->items + joined->count};
    return true;
}
