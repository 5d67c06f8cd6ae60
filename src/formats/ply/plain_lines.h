// The plain lines of a text PLY file, for reading ahead. Each fills the first column alone.
#ifndef FORMATS_PLY_PLAIN_LINES_H
#define FORMATS_PLY_PLAIN_LINES_H

#include "formats/lookahead.h"

enum { VALUES_IN_DOUBLE = sizeof(double) / sizeof(item_value) };

// A line of numbers, as doubles.
item_parser parse_plain_ply_vertex;

// A count of three or more, and that many indices. The count is left out.
item_parser parse_plain_ply_face;

#endif
