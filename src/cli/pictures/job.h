// One model file, from its path to its output. The result is a line of the report.
#ifndef CLI_PICTURES_JOB_H
#define CLI_PICTURES_JOB_H

#include "cli/pictures/destination.h"

#include <jansson.h>

// Prints nothing. The result has "error", "camera" and "warnings", and is null if memory ran out.
json_t *run_job(const options *chosen, destination place, const char *path, const char *output);

// The result of a job that did not get to give its own. The cause may be null.
json_t *job_result(const char *cause);

// Prints a result's warnings and error. False if it has an error.
bool report_job(const char *path, const json_t *result);

#endif
