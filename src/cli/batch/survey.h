// Learning what a batch will read before it writes anything. A job keeps clear of its own model's
// side files, but could replace those of a model that comes later.
#ifndef CLI_BATCH_SURVEY_H
#define CLI_BATCH_SURVEY_H

#include "cli/batch/plan.h"

// If the batch would replace any file, adds its models' side files to those that it reads. Refuses
// a report that is one of those, or is an output. `report_file` is its descriptor, or -1. Prints
// its own errors, and rewinds the queue.
exit_status survey_batch(batch_plan *plan, int report_file);

#endif
