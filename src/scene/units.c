#include "scene/units.h"

#include "base/array.h"

#include <math.h>

// In the order of UNIT_NAMES.
static const struct {
    const char *name;
    double millimeters;
} units[] = {{"micron", 0.001}, {"millimeter", 1}, {"centimeter", 10},
             {"inch", 25.4},    {"foot", 304.8},   {"meter", 1000}};

const char *unit_by_name(span name, const char *otherwise) {
    int place = span_place_among(name, UNIT_NAMES);
    return place < 0 ? otherwise : units[place].name;
}

const char *unit_by_length(double millimeters) {
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (fabs(millimeters / units[i].millimeters - 1) < 1e-4) {
            return units[i].name;
        }
    }
    return NULL;
}

double millimeters_in(const char *unit) {
    int place = span_place_among(span_of(unit), UNIT_NAMES);
    return place < 0 ? 1 : units[place].millimeters;
}
