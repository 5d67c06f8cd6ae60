// Finding the files that a model names: its materials, textures and buffers.
//
// A model may come from anyone, so a name reaches only a regular file, and only by a relative path.
#ifndef MODEL_SIDE_FILES_H
#define MODEL_SIDE_FILES_H

#include "base/input.h"
#include "base/text_list.h"

#include <limits.h>

typedef struct side_file_rules {
    const char *beside; // The path of the file that does the naming.
    bool forbidden;
    text_list *sought; // Or null. Gets each path that is tried.
} side_file_rules;

// Forgives backslashes and the wrong letter case. A path from the author's machine is looked for by
// its last part. Opens the file, and gives the path that it was found at.
bool open_side_file(side_file_rules rules, span name, input *file, char path[PATH_MAX],
                    failure *why);

#endif
