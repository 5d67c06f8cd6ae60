// Reading ahead in a large text file, on several threads.
//
// Nearly all of such a file is plain items: lines of one simple form, which mean the same wherever
// they stand. Workers parse those, a piece of the file each. The format's own reader still goes
// through the file in order, and takes a stretch of them whenever one begins just where it is.
// Everything else is left to it, so the grammar, the messages and the result are its alone.
#ifndef FORMATS_LOOKAHEAD_H
#define FORMATS_LOOKAHEAD_H

#include "base/lines.h"
#include "geometry/mesh.h"

enum { ITEM_COLUMNS = 3, MOST_ITEM_VALUES = 12 };

// The bits of a float or of an index.
typedef uint32_t item_value;

// Items in a row are kept together if they have the same form.
typedef struct item_form {
    uint8_t kind; // The format's own number for it, from 1.
    uint8_t lines;
    uint8_t widths[ITEM_COLUMNS]; // Values that it adds to each column, at most MOST_ITEM_VALUES.
} item_form;

// Text that has been parsed before, and the values that it gave.
typedef struct known_text {
    span text;
    item_value values[3];
} known_text;

enum { KNOWN_TEXT_BITS = 9 };

// What a parser has to hand through one piece.
typedef struct item_context {
    pvy_vec3 origin;                        // Positions are to be stored from here.
    known_text known[1 << KNOWN_TEXT_BITS]; // For the parser's own use. It begins empty.
} item_context;

// Parses the item at the start of a line and moves past its last line end, or returns false. The
// text is followed by ITEM_PADDING zero bytes.
typedef bool item_parser(span *text, item_context *context, item_form *form,
                         item_value *const columns[ITEM_COLUMNS]);

enum { ITEM_PADDING = 16 };

typedef struct stretch {
    uint64_t start, end; // In the file.
    item_form form;
    size_t count;
    size_t first[ITEM_COLUMNS]; // Where its values begin in its piece's columns.
    const item_value *columns[ITEM_COLUMNS];
} stretch;

typedef struct lookahead lookahead;

// Null if memory ran out, which the other calls take as a file with nothing plain in it.
lookahead *lookahead_create(line_reader *lines, item_parser *parse, int threads);
void lookahead_free(lookahead *ahead);

// The stretch that begins on the reader's next line, or null. It is valid until the next call.
// `origin` must be the same at every call.
const stretch *lookahead_find(lookahead *ahead, pvy_vec3 origin);

// Moves the reader past a stretch that it has used.
void lookahead_take(lookahead *ahead, const stretch *used);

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
