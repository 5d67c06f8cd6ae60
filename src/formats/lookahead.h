// Reading ahead in a large text file, on several threads.
//
// Nearly all of such a file is plain items: lines of one simple form, whose meaning does not depend
// on their position. Workers parse those, one chunk of the file each. The format's own reader still
// goes through the file in order, and takes a run of parsed items whenever one begins at its
// offset. It parses everything else itself, so it alone defines the grammar, the messages and the
// result.
#ifndef FORMATS_LOOKAHEAD_H
#define FORMATS_LOOKAHEAD_H

#include "base/lines.h"
#include "geometry/mesh.h"

enum { ITEM_COLUMNS = 3, MOST_ITEM_VALUES = 32 };

// The bits of a float or of an index.
typedef uint32_t item_value;

// Consecutive items of the same form make one run.
typedef struct item_form {
    uint8_t kind; // The format's own number for it, from 1.
    uint8_t lines;
    uint8_t widths[ITEM_COLUMNS]; // Values that it adds to each column, at most MOST_ITEM_VALUES.
} item_form;

// A line that has been parsed before, and its values.
typedef struct cached_line {
    span text;
    item_value values[3];
} cached_line;

enum { LINE_CACHE_BITS = 9 };

// A parser's state for one chunk.
typedef struct item_context {
    pvy_vec3 origin;                              // Positions are stored relative to this.
    cached_line line_cache[1 << LINE_CACHE_BITS]; // For the parser's own use. It begins empty.
} item_context;

// Parses the item at the start of a line and moves past its last line end, or returns false. The
// text is followed by ITEM_PADDING zero bytes.
typedef bool item_parser(span *text, item_context *context, item_form *form,
                         item_value *const columns[ITEM_COLUMNS]);

enum { ITEM_PADDING = 16 };

typedef struct item_run {
    uint64_t start, end; // In the file.
    item_form form;
    size_t count;
    size_t first[ITEM_COLUMNS]; // The run's offsets into its chunk's columns.
    const item_value *columns[ITEM_COLUMNS];
} item_run;

typedef struct lookahead lookahead;

// Null if memory ran out. lookahead_find accepts null, and then finds nothing.
lookahead *lookahead_create(line_reader *lines, item_parser *parse, int threads);
void lookahead_free(lookahead *ahead);

// The run that begins on the reader's next line, or null. It is valid until the next call. `origin`
// must be the same at every call.
const item_run *lookahead_find(lookahead *ahead, pvy_vec3 origin);

// Moves the reader past a run that it has used.
void lookahead_take(lookahead *ahead, const item_run *used);

// For parsers: steps over spaces and then LF or CRLF, if that is all the line has left.
static inline bool take_line_end(span *text) {
    const char *at = text->start;
    while (*at == ' ') {
        at++;
    }
    at += *at == '\r' ? 1 : 0;
    text->start = at + 1;
    return *at == '\n';
}

static inline void store_vector(item_value *values, pvy_vec3 vector) {
    float3 narrowed = narrow(vector);
    memcpy(values, &narrowed, sizeof narrowed);
}

#endif
