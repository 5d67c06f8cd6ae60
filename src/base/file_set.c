#include "base/file_set.h"

#include <stdlib.h>

bool file_set_add(file_set *set, file_identity file) {
    return !set || ARRAY_PUSH(set->files, file);
}

bool file_set_add_path(file_set *set, const char *path) {
    struct stat status;
    return !path || stat(path, &status) != 0 || file_set_add(set, identify_file(&status));
}

static int compare_files(const void *a, const void *b) {
    return memcmp(a, b, sizeof(file_identity));
}

void file_set_sort(file_set *set) {
    file_identity *files = set->files.items;
    if (set->files.count > set->sorted) {
        qsort(files, set->files.count, sizeof *files, compare_files);
    }
    set->sorted = 0;
    for (size_t i = 0; i < set->files.count; i++) {
        if (i == 0 || compare_files(&files[i], &files[set->sorted - 1]) != 0) {
            files[set->sorted++] = files[i];
        }
    }
    set->files.count = set->sorted;
}

bool file_set_has(const file_set *set, file_identity file) {
    if (!set) {
        return false;
    }
    bool found = set->sorted > 0 &&
                 bsearch(&file, set->files.items, set->sorted, sizeof file, compare_files);
    for (size_t i = set->sorted; !found && i < set->files.count; i++) {
        found = compare_files(&set->files.items[i], &file) == 0;
    }
    return found;
}

void file_set_free(file_set *set) {
    free(set->files.items);
    *set = (file_set){0};
}
