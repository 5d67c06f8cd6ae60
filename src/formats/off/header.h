// The start of an OFF file: "[ST][C][N][4][n]OFF", which is optional, and the counts.
#ifndef FORMATS_OFF_HEADER_H
#define FORMATS_OFF_HEADER_H

#include "base/lines.h"

enum { MOST_OFF_DIMENSIONS = 16 };

typedef struct off_header {
    bool has_uvs, has_colors, has_normals;
    bool homogeneous;     // A vertex has one more coordinate, which divides the others.
    bool gives_dimension; // It comes before the counts. Otherwise it is 3.
    uint32_t dimension, vertex_count, face_count;
} off_header;

// Whether the first word that is not in a comment is one of OFF's keywords.
bool off_has_keyword(span text);

bool off_read_header(line_reader *lines, off_header *header);

// As find_word, and cuts a comment off each line that it moves to.
bool off_find_word(line_reader *lines);

// Takes a whole number from 0 to 2^32 - 2, from this line or a later one. `what` is for the
// message.
bool off_take_whole_number(line_reader *lines, const char *what, uint32_t *number);

#endif
