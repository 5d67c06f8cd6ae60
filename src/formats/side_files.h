// Finding the files that a model names: its materials, textures and buffers.
//
// A model may come from anyone, so a name reaches only a regular file, and only by a relative path.
#ifndef FORMATS_SIDE_FILES_H
#define FORMATS_SIDE_FILES_H

#include "base/input.h"
#include "base/name_map.h"
#include "base/text_list.h"

#include <limits.h>

// The folders that have been searched for a name in another letter case. It starts zeroed.
typedef struct folder_listings {
    name_map numbers; // By folder and lower-case name.
    text_list names;
} folder_listings;

void folder_listings_free(folder_listings *listings);

typedef struct side_file_rules {
    const char *model_path;
    const char *named_by; // The side file that does the naming, or null if the model does.
    bool forbidden;
    text_list *sought; // Or null. Gets each path that is tried.
    folder_listings *listings;
} side_file_rules;

// Forgives backslashes and the wrong letter case. A path from the author's machine is looked for by
// its last part. Opens the file, and gives the path that it was found at.
bool open_side_file(side_file_rules rules, span name, input *file, char path[PATH_MAX],
                    failure *why);

#endif
