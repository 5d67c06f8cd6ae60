// The plain lines of an OBJ file, for reading ahead.
#ifndef FORMATS_OBJ_PLAIN_LINES_H
#define FORMATS_OBJ_PLAIN_LINES_H

#include "formats/lookahead.h"

// What each kind puts in the columns.
typedef enum obj_line_kind {
    OBJ_VERTEX = 1, // The position, and perhaps a colour as written.
    OBJ_NORMAL,
    OBJ_UV,  // With v running down.
    OBJ_FACE // Indices from 0 of the positions, and perhaps of the uvs and of the normals.
} obj_line_kind;

item_parser parse_plain_obj_line;

#endif
