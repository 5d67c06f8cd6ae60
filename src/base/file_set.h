// Files as the kernel knows them, whatever link or spelling leads to them. A set starts zeroed.
#ifndef BASE_FILE_SET_H
#define BASE_FILE_SET_H

#include "base/array.h"

#include <stdint.h>
#include <sys/stat.h>

typedef struct file_identity {
    uint64_t device, inode;
} file_identity;

static inline file_identity identify_file(const struct stat *status) {
    return (file_identity){status->st_dev, status->st_ino};
}

typedef struct file_set {
    ARRAY(file_identity) files;
    size_t sorted; // The first so many are in order.
} file_set;

// Each does nothing for a null set, and is false if memory ran out. A path may be null, or lead to
// no file.
bool file_set_add(file_set *set, file_identity file);
bool file_set_add_path(file_set *set, const char *path);

// Drops repeats, and makes searching quick for the files so far.
void file_set_sort(file_set *set);

// A null set is empty.
bool file_set_has(const file_set *set, file_identity file);

void file_set_free(file_set *set);

#endif
