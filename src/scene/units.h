// The units of length that an asset may have. Names that are returned last for good.
#ifndef SCENE_UNITS_H
#define SCENE_UNITS_H

#include "base/span.h"

#define UNIT_NAMES "micron millimeter centimeter inch foot meter"

// One of UNIT_NAMES, from any letter case; or else `otherwise`.
const char *unit_by_name(span name, const char *otherwise);

// Null unless some unit has that length, to four digits.
const char *unit_by_length(double millimeters);

// 1 if it is no unit.
double millimeters_in(const char *unit);

#endif
