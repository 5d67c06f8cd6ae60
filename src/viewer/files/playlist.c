#include "viewer/files/playlist.h"

#include "app/model_paths.h"
#include "base/path.h"
#include "base/unicode.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

// Sorts the list, drops repeats, and makes `first` current if it is there.
static void arrange(playlist *list, const char *first) {
    char **paths = list->paths.items;
    size_t kept = 0;
    sort_naturally(&list->paths, 0);
    for (size_t i = 0; i < list->paths.count; i++) {
        if (kept > 0 && strcmp(paths[kept - 1], paths[i]) == 0) {
            free(paths[i]);
        } else {
            list->current = strcmp(paths[i], first) == 0 ? kept : list->current;
            paths[kept++] = paths[i];
        }
    }
    list->paths.count = kept;
}

void playlist_set(playlist *list, char *const *paths, size_t count) {
    playlist made = {.from_one_file = count == 1 && !is_folder(paths[0])};
    add_model_paths(&made.paths, paths, count);
    if (made.from_one_file) {
        char prefix[PATH_MAX];
        snprintf(prefix, sizeof prefix, "%.*s", (int)(path_name(paths[0]) - paths[0]), paths[0]);
        add_models_in(&made.paths, prefix);
    }
    arrange(&made, count > 0 ? paths[0] : "");
    text_list_free(&list->paths); // Only now: the paths may be its own.
    *list = made;
}

void playlist_set_together(playlist *list, char *const *paths, size_t count) {
    text_list_free(&list->paths);
    *list = (playlist){.together = true};
    add_model_paths(&list->paths, paths, count);
}

playlist_title playlist_name(const playlist *list) {
    playlist_title title = {""};
    size_t count = playlist_shown_count(list);
    if (count > 1) {
        snprintf(title.text, sizeof title.text, "%.*s + %zu more", NAME_MAX,
                 path_name(playlist_path(list)), count - 1);
    } else if (count == 1) {
        snprintf(title.text, sizeof title.text, "%.*s", NAME_MAX, path_name(playlist_path(list)));
    }
    make_printable(title.text);
    return title;
}

const char *playlist_path(const playlist *list) {
    return list->paths.count > 0 ? list->paths.items[list->current] : NULL;
}

void playlist_step(playlist *list, int way) {
    if (list->from_one_file && list->paths.count > 0) {
        playlist_set(list, &list->paths.items[list->current], 1);
    }
    if (list->paths.count > 0) {
        list->current = (list->current + (way > 0 ? 1 : list->paths.count - 1)) % list->paths.count;
    }
}
