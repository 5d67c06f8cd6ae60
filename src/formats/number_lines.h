// The plain lines of OFF and text PLY, for reading ahead. Each fills the first column alone.
#ifndef FORMATS_NUMBER_LINES_H
#define FORMATS_NUMBER_LINES_H

#include "base/workers.h"
#include "formats/lookahead.h"

enum { VALUES_IN_DOUBLE = sizeof(double) / sizeof(item_value) };

enum { LEAST_LINES_AHEAD = WORK_SIZE(4096, 2) }; // Fewer do not repay starting the workers.

// A line of numbers, as doubles.
item_parser parse_number_line;

// A count of three or more, and that many indices. The count is left out.
item_parser parse_polygon_line;

#endif
