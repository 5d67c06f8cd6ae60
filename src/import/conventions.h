// The up axis and the unit that the scene's numbers are in.
#ifndef IMPORT_CONVENTIONS_H
#define IMPORT_CONVENTIONS_H

#include "import/source.h"

// "y", "-z" and so on.
const char *up_axis_name(const source_model *source);

// One of UNIT_NAMES. Null if the file has no unit, or has another.
const char *unit_name(const source_model *source);

#endif
