// Finding the model files that a command line and its list name.
#ifndef CLI_BATCH_WALK_H
#define CLI_BATCH_WALK_H

#include "app/options.h"

// `name` is the end of `path`: what is under the folder that was given, or a file's own name.
typedef void input_function(void *context, const char *path, const char *name);

// In the order given, and a folder's files in the disk's own. What is missing or cannot be listed
// is passed on too, so that it fails in its turn. False if the list cannot be read.
bool walk_inputs(const options *chosen, input_function *take, void *context, failure *why);

#endif
