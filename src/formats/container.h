// Opening a model that may be gzipped, or in a ZIP archive with its side files. Entries are
// inflated into anonymous memory when they are wanted, so nothing is ever written under their
// names.
#ifndef FORMATS_CONTAINER_H
#define FORMATS_CONTAINER_H

#include "base/input.h"
#include "base/name_map.h"

#include <limits.h>

enum { MOST_UNPACKED_GIBIBYTES = 4, MOST_ARCHIVE_ENTRIES = 100000 };

typedef struct container {
    // The model's: within the archive if there is one, and otherwise on the disk, without ".gz".
    char path[PATH_MAX];
    char given_path[PATH_MAX]; // By which a child process can open it.
    int copy;                  // The descriptor of a file that was given in memory, or -1.
    file_identity identity;    // Of that file.
    struct zip *archive;       // Or null.
    name_map entries;        // In lower case: by their paths, and by a slash and their last parts.
    read_progress *progress; // Or null.
    uint64_t packed_size, unpacked_size; // The latter counts all that has been inflated so far.
} container;

// Gives the model itself in `file`. `contents` are as in load_settings. The container must be
// closed either way, and `file` on success.
bool container_open(container *holder, const char *path, span contents, read_progress *progress,
                    input *file, failure *why);

// For a process that has been handed the model already, and needs only its side files.
bool container_open_archive(container *holder, const char *path, failure *why);

// Opens the entry at that path in any letter case, or else one anywhere that has its last part. The
// path is then that entry's. `check` may be null.
bool container_open_entry(container *holder, char path[PATH_MAX], head_check *check, input *file,
                          failure *why);

void container_close(container *holder);

#endif
