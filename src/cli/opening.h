// Opening the model that a command names.
#ifndef CLI_OPENING_H
#define CLI_OPENING_H

#include "app/options.h"

// With --together, lists the inputs' models in `scene_files`, and from then on the first of them
// stands for them all as the only file. It reports its own errors.
exit_status gather_scene_files(options *chosen);

// What a message about the model at `path` begins with. Null with --together, whose causes and
// warnings name their own file.
static inline const char *message_subject(const options *chosen, const char *path) {
    return chosen->loading.together ? NULL : path;
}

// Loads the file at `path`, or with --together all of them. On failure there is nothing to free.
bool open_model(const options *chosen, const char *path, struct model *model, failure *why);

// For `fit` and `info`: the same for the only file, with warnings and errors on standard error.
bool open_and_report(const options *chosen, struct model *model);

#endif
