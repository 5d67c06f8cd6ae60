#include "cli/result.h"

#include "formats/json_output.h"

#include <stdio.h>
#include <stdlib.h>

static void print_scalar(json_t *value) {
    if (json_is_integer(value)) {
        printf(" %" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_real(value)) {
        printf(" %.9g", json_real_value(value));
    } else if (json_is_boolean(value)) {
        printf(" %s", json_is_true(value) ? "yes" : "no");
    } else {
        printf(" %s", json_is_string(value) ? json_string_value(value) : "none");
    }
}

static void print_row(const char *key, const char *inner_key, json_t *value) {
    char label[64];
    snprintf(label, sizeof label, "%s%s%s", key, inner_key[0] ? " " : "", inner_key);
    printf("%-18s", label);
    for (size_t i = 0; i < json_array_size(value); i++) {
        print_scalar(json_array_get(value, i));
    }
    if (!json_is_array(value)) {
        print_scalar(value);
    }
    putchar('\n');
}

static void print_table(json_t *result) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (result, key, value) {
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
            print_row(key, json_object_iter_key(at), json_object_iter_value(at));
        }
        if (!json_is_object(value)) {
            print_row(key, "", value);
        }
    }
}

exit_status print_result(json_t *result, bool as_json) {
    char *text = json_to_text(json_incref(result));
    if (!text) {
        report(NULL, "out of memory");
    } else if (as_json) {
        fputs(text, stdout);
    } else {
        print_table(result);
    }
    exit_status status = text ? finish_output() : EXIT_BAD_FILE;
    json_decref(result);
    free(text);
    return status;
}
