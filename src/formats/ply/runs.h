// Taking plain records of a PLY file many at a time.
#ifndef FORMATS_PLY_RUNS_H
#define FORMATS_PLY_RUNS_H

#include "formats/ply/records.h"

// For an element in text. Null if its lines are not plain, or are too few to repay reading ahead.
item_parser *ply_plain_parser(const ply_element *element);

// Returns the number of records read: one, or more on a fast path. 0 on failure.
size_t ply_read_records(ply_reader *reader);

#endif
