// Telling what the columns of a table with no header are, from their values.
#ifndef FORMATS_XYZ_GUESS_H
#define FORMATS_XYZ_GUESS_H

#include "formats/cloud.h"

// `rows` begins with a point. `is_pts` is for a file with a count, whose intensity always comes
// before its colour.
cloud_columns guess_columns(span rows, char separator, bool is_pts);

#endif
