// Printing a command's result on standard output.
#ifndef CLI_RESULT_H
#define CLI_RESULT_H

#include "app/options.h"

#include <jansson.h>

// As JSON, or as a table for people with the same keys. Takes the object over.
exit_status print_result(json_t *result, bool as_json);

#endif
