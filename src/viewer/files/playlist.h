// The files that Left and Right step through.
#ifndef VIEWER_FILES_PLAYLIST_H
#define VIEWER_FILES_PLAYLIST_H

#include "base/text_list.h"

#include <limits.h>

// It starts zeroed.
typedef struct playlist {
    text_list paths;
    size_t current;
    bool from_one_file; // The list is that file's folder, and is read anew at each step.
    bool together;      // All the files make one scene, so there is nothing to step through.
} playlist;

// A folder stands for the models in it, and a single file for all those beside it. The list is in
// natural order, and begins at the first file named. It may come out empty.
void playlist_set(playlist *list, char *const *paths, size_t count);

// The same for one scene: the files stay in their order, and a single one stays alone.
void playlist_set_together(playlist *list, char *const *paths, size_t count);

// How many files, from the current one on, are shown.
static inline size_t playlist_shown_count(const playlist *list) {
    return list->together || list->paths.count == 0 ? list->paths.count : 1;
}

typedef struct playlist_title {
    char text[NAME_MAX + 32];
} playlist_title;

// "a.stl", or "a.stl + 3 more". It is printable, and is empty if the list is.
playlist_title playlist_name(const playlist *list);

// Null if the list is empty.
const char *playlist_path(const playlist *list);

// By 1 or -1, and round at the ends.
void playlist_step(playlist *list, int way);

#endif
