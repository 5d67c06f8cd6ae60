// The model files that some paths name.
#ifndef APP_MODEL_PATHS_H
#define APP_MODEL_PATHS_H

#include "base/text_list.h"

// Adds the models that lie directly in a folder, in the disk's order. `prefix` is the folder's path
// with a slash at its end, or is empty.
void add_models_in(text_list *paths, const char *prefix);

// Adds each path, but for a folder the models directly in it, in natural order.
void add_model_paths(text_list *paths, char *const *named, size_t count);

// As people sort: whatever the case, and with "part2" before "part10".
int compare_naturally(const char *a, const char *b);

// Sorts the paths from `first` on.
void sort_naturally(text_list *paths, size_t first);

#endif
