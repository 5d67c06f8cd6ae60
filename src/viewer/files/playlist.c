#include "viewer/files/playlist.h"

#include "base/path.h"
#include "formats/load.h"

#include <ctype.h>
#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

// Steps over a run of digits in each.
static int compare_numbers(const char **a, const char **b) {
    *a += strspn(*a, "0");
    *b += strspn(*b, "0");
    size_t lengths[2] = {strspn(*a, "0123456789"), strspn(*b, "0123456789")};
    int order =
        lengths[0] == lengths[1] ? strncmp(*a, *b, lengths[0]) : (int)(lengths[0] - lengths[1]);
    *a += lengths[0];
    *b += lengths[1];
    return order;
}

int compare_naturally(const char *a, const char *b) {
    int by_bytes = strcmp(a, b);
    int order = 0;
    while (order == 0 && (*a || *b)) {
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
            order = compare_numbers(&a, &b);
        } else {
            order = tolower((unsigned char)*a++) - tolower((unsigned char)*b++);
        }
    }
    return order ? order : by_bytes;
}

static int compare_entries(const void *a, const void *b) {
    return compare_naturally(*(char *const *)a, *(char *const *)b);
}

// `prefix` is empty or ends in a slash.
static void add_folder(text_list *paths, const char *prefix) {
    DIR *listing = opendir(prefix[0] ? prefix : ".");
    for (const struct dirent *entry = listing ? readdir(listing) : NULL; entry;
         entry = readdir(listing)) {
        char path[PATH_MAX];
        if (entry->d_name[0] != '.' && has_model_extension(entry->d_name) &&
            snprintf(path, sizeof path, "%s%s", prefix, entry->d_name) < PATH_MAX &&
            !is_folder(path)) {
            text_list_add(paths, span_of(path));
        }
    }
    if (listing) {
        closedir(listing);
    }
}

// Sorts the list, drops repeats, and makes `first` current if it is there.
static void arrange(playlist *list, const char *first) {
    char **paths = list->paths.items;
    size_t kept = 0;
    if (list->paths.count > 1) {
        qsort(paths, list->paths.count, sizeof *paths, compare_entries);
    }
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
    char prefix[PATH_MAX];
    for (size_t i = 0; i < count; i++) {
        if (is_folder(paths[i])) {
            snprintf(prefix, sizeof prefix, "%s%s", paths[i], path_name(paths[i])[0] ? "/" : "");
            add_folder(&made.paths, prefix);
        } else {
            text_list_add(&made.paths, span_of(paths[i]));
        }
    }
    if (made.from_one_file) {
        snprintf(prefix, sizeof prefix, "%.*s", (int)(path_name(paths[0]) - paths[0]), paths[0]);
        add_folder(&made.paths, prefix);
    }
    arrange(&made, count > 0 ? paths[0] : "");
    text_list_free(&list->paths); // Only now: the paths may be its own.
    *list = made;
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
