#include "app/model_paths.h"

#include "base/path.h"
#include "formats/detection.h"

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

void sort_naturally(text_list *paths, size_t first) {
    if (paths->count > first + 1) {
        qsort(paths->items + first, paths->count - first, sizeof *paths->items, compare_entries);
    }
}

void add_models_in(text_list *paths, const char *prefix) {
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

void add_model_paths(text_list *paths, char *const *named, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!is_folder(named[i])) {
            text_list_add(paths, span_of(named[i]));
            continue;
        }
        char prefix[PATH_MAX];
        size_t first = paths->count;
        snprintf(prefix, sizeof prefix, "%s%s", named[i], path_name(named[i])[0] ? "/" : "");
        add_models_in(paths, prefix);
        sort_naturally(paths, first);
    }
}
