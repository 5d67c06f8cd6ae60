// Finding the files that a model names: its materials, textures and buffers.
//
// Models are untrusted, so a name can refer only to a regular file, and only by a relative path.
#ifndef FORMATS_SIDE_FILES_H
#define FORMATS_SIDE_FILES_H

#include "base/text_list.h"
#include "formats/container.h"

// Cached folder listings, for case-insensitive lookup. Zero-initialise it.
typedef struct folder_listings {
    name_map numbers; // By folder and lower-case name.
    text_list names;
} folder_listings;

void folder_listings_free(folder_listings *listings);

// Where they may lie. The folder is the model's own, with all below it.
typedef enum side_file_scope { SIDE_FILES_ANY, SIDE_FILES_FOLDER, SIDE_FILES_NONE } side_file_scope;

typedef struct side_file_rules {
    const char *model_path;
    const char *named_by; // The side file that holds the name, or null if the model does.
    side_file_scope scope;
    // Any bytes make a valid buffer, and come out as coordinates. So outside the model's folder, a
    // buffer must have an extension that glTF gives for one.
    bool is_buffer;
    head_check *check; // Or null.
    file_set *opened;  // Or null. Gets each file that is opened.
    text_list *sought; // Or null. Gets each path that is tried.
    folder_listings *listings;
    container *holder; // If that is an archive, side files are in it, whatever the scope.
} side_file_rules;

// Opens the file, and gives the path where it was found. Accepts backslashes and the wrong letter
// case. An absolute path, or one that is not found, is looked up by its file name alone.
bool open_side_file(side_file_rules rules, span name, input *file, char path[PATH_MAX],
                    failure *why);

// Opens the file and closes it again. False if it cannot be opened.
bool touch_side_file(side_file_rules rules, span name);

#endif
