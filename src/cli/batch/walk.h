// Finding the model files named on the command line and in the --files-from list.
#ifndef CLI_BATCH_WALK_H
#define CLI_BATCH_WALK_H

#include "app/options.h"

// `name` is a suffix of `path`: the path relative to the given folder, or else the file name.
typedef void input_function(void *context, const char *path, const char *name);

// The files in folders that do not have a model's extension.
typedef struct passed_over {
    size_t count;
    char extensions[64]; // The first few, separated by spaces.
} passed_over;

// Visits the inputs in the order given, and a folder's files in directory order. A path that is
// missing or cannot be listed is passed on too, so that it fails as a job. False if the list cannot
// be read.
bool walk_inputs(const options *chosen, input_function *take, void *context, passed_over *others,
                 failure *why);

#endif
