// How the window writes numbers.
#ifndef VIEWER_NUMBERS_H
#define VIEWER_NUMBERS_H

#include "formats/load.h"
#include "scene/measurement.h"

typedef struct phrase {
    char text[160];
} phrase;

// The greatest of 1, 2 or 5 times a power of ten that is not more than this.
double round_length_below(double most);

// "12.5 mm", or with no unit where the file has none. So are the others.
phrase say_length(const struct model *model, double length);
phrase say_area(const struct model *model, double square_units);
phrase say_volume(const struct model *model, double volume);

// To a millionth of the model's size, however far from the origin that lies.
phrase say_coordinate(const struct model *model, double coordinate);

phrase say_reading(const struct model *model, reading value, bool with_unit);

// "10 × 20 × 30 mm".
phrase say_dimensions(const struct model *model);

// "9,438 open edges", for "open edge".
phrase say_amount(size_t count, const char *noun);

// "9,438 triangles".
phrase say_count(size_t count, primitive_kind kind);

#endif
