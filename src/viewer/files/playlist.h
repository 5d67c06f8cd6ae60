// The files that Left and Right step through.
#ifndef VIEWER_FILES_PLAYLIST_H
#define VIEWER_FILES_PLAYLIST_H

#include "base/text_list.h"

// It starts zeroed.
typedef struct playlist {
    text_list paths;
    size_t current;
    bool from_one_file; // The list is that file's folder, and is read anew at each step.
} playlist;

// A folder stands for the models in it, and a single file for all those beside it. The list is in
// natural order, and begins at the first file named. It may come out empty.
void playlist_set(playlist *list, char *const *paths, size_t count);

// Null if the list is empty.
const char *playlist_path(const playlist *list);

// By 1 or -1, and round at the ends.
void playlist_step(playlist *list, int way);

// As people sort: whatever the case, and with "part2" before "part10".
int compare_naturally(const char *a, const char *b);

#endif
