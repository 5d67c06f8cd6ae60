#include "formats/json_output.h"

#include "base/unicode.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

json_t *json_numbers(const double *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        // Adding zero turns -0 into 0.
        if (json_array_append_new(array, json_real(values[i] + 0)) != 0) {
            json_decref(array);
            return NULL;
        }
    }
    return array;
}

json_t *json_vector(pvy_vec3 vector) {
    return json_numbers((double[]){vector.x, vector.y, vector.z}, 3);
}

json_t *json_text(const char *text) {
    char *valid = strdup(text);
    if (valid) {
        make_valid_utf8(valid);
    }
    json_t *value = json_string(valid);
    free(valid);
    return value;
}

// Jansson's own indenting gives every number of a matrix a line. The keys are the program's own,
// and need no escaping.
char *json_to_text(json_t *object) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = object ? open_memstream(&text, &size) : NULL;
    bool whole = stream != NULL;
    if (stream) {
        const char *before = "{";
        for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
            fprintf(stream, "%s\n  \"%s\": ", before, json_object_iter_key(at));
            whole &= json_dumpf(json_object_iter_value(at), stream, JSON_ENCODE_ANY) == 0;
            before = ",";
        }
        fputs("\n}\n", stream);
        whole &= !ferror(stream);
        whole &= fclose(stream) == 0;
    }
    json_decref(object);
    if (!whole) {
        free(text);
        return NULL;
    }
    return text;
}
