// The JSON that the programs write.
#ifndef FORMATS_JSON_OUTPUT_H
#define FORMATS_JSON_OUTPUT_H

#include "pivotry/vector.h"

#include <jansson.h>

json_t *json_numbers(const double *values, size_t count);
json_t *json_vector(pvy_vec3 vector);

// Bytes that are not UTF-8 become question marks.
json_t *json_text(const char *text);

// Takes the object over, and returns it as text with a key to a line and a newline at the end, in
// full double precision. Null if memory ran out, or if `object` is null. Released with free.
char *json_to_text(json_t *object);

#endif
