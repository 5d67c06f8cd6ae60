// Reading a text file line by line, whichever of LF, CRLF and CR ends its lines.
#ifndef BASE_LINES_H
#define BASE_LINES_H

#include "base/input.h"
#include "base/span.h"

typedef struct line_reader {
    input *file;
    size_t number;   // Of the current line, from 1.
    span rest;       // What has not been taken from the current line.
    bool after_cr;   // The line ended in CR, and an LF that follows has not been stepped over yet.
    bool is_unended; // The file ended with no line end.
} line_reader;

// The text without a UTF-8 byte-order mark.
span without_byte_order_mark(span text);

// For text in memory: takes a line and its end off the front, and returns the line.
span take_text_line(span *text);

// Drops the rest of the line, and leaves the file at the first byte of the next. False if reading
// failed.
bool finish_line(line_reader *lines);

// Moves to the next line. False at the end of the file, or if reading failed.
bool next_line(line_reader *lines);

// Skips blanks and empty lines up to the next word. False at the end of the file, or if reading
// failed.
bool find_word(line_reader *lines);

// As FAIL, with the line's number in front.
#define FAIL_AT_LINE(lines, ...) (record_line_failure((lines), __VA_ARGS__), false)
void record_line_failure(const line_reader *lines, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Fails with "expected WHAT", and the word that was found instead.
bool fail_expecting(const line_reader *lines, const char *what);

#endif
