#include "base/lines.h"

#include <stdarg.h>
#include <stdio.h>

span without_byte_order_mark(span text) {
    text.start += span_begins(text, "\xef\xbb\xbf") ? 3 : 0;
    return text;
}

// Searches in short blocks. Otherwise a file with only CR line ends would be searched to its end
// for each line.
static const char *find_line_end(const char *at, const char *end) {
    while (at < end) {
        size_t stretch = end - at < 256 ? (size_t)(end - at) : 256;
        const char *feed = memchr(at, '\n', stretch);
        const char *carriage_return = memchr(at, '\r', feed ? (size_t)(feed - at) : stretch);
        if (carriage_return || feed) {
            return carriage_return ? carriage_return : feed;
        }
        at += stretch;
    }
    return end;
}

span take_text_line(span *text) {
    span line = {text->start, find_line_end(text->start, text->end)};
    text->start = line.end;
    text->start += span_begins(*text, "\r") ? 1 : 0;
    text->start += span_begins(*text, "\n") ? 1 : 0;
    return line;
}

bool finish_line(line_reader *lines) {
    input *file = lines->file;
    lines->rest = span_of("");
    if (lines->after_cr && !input_fill(file, 1)) {
        return false;
    }
    file->at += lines->after_cr && file->at < file->end && *file->at == '\n' ? 1 : 0;
    lines->after_cr = false;
    return true;
}

bool next_line(line_reader *lines) {
    input *file = lines->file;
    if (!finish_line(lines) || (file->at == file->end && !input_fill(file, 1))) {
        return false;
    }
    if (file->at == file->end) {
        return false;
    }
    const char *end = find_line_end(file->at, file->end);
    while (end == file->end && file->end_offset < file->size) {
        size_t searched = input_available(file);
        if (!input_fill(file, 2 * searched)) {
            return false;
        }
        end = find_line_end(file->at + searched, file->end);
    }
    // Concatenated files can have a byte-order mark at the start of each part.
    lines->rest = without_byte_order_mark((span){file->at, end});
    lines->after_cr = end < file->end && *end == '\r';
    lines->is_unended = end == file->end;
    lines->number++;
    file->at = end < file->end ? end + 1 : end;
    return true;
}

bool find_word(line_reader *lines) {
    skip_blanks(&lines->rest);
    while (span_is_empty(lines->rest)) {
        if (!next_line(lines)) {
            return false;
        }
        skip_blanks(&lines->rest);
    }
    return true;
}

void record_line_failure(const line_reader *lines, const char *format, ...) {
    failure cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    record_failure(lines->file->why, "line %zu: %s", lines->number, cause.message);
}

bool fail_expecting(const line_reader *lines, const char *what) {
    span word = peek_word(lines->rest);
    if (!span_is_empty(word)) {
        return FAIL_AT_LINE(lines, "expected %s, found \"%.*s\"", what, SPAN_QUOTE(word));
    }
    if (input_remaining(lines->file) == 0) {
        return FAIL_AT_LINE(lines, "the file is cut short: expected %s", what);
    }
    return FAIL_AT_LINE(lines, "expected %s, found the end of the line", what);
}
