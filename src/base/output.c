#include "base/output.h"

#include "base/hash.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Closes the descriptor. On failure errno has the cause.
static bool write_and_close(int descriptor, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t count = write(descriptor, bytes, size);
        if (count >= 0) {
            bytes += count;
            size -= (size_t)count;
        } else if (errno != EINTR) {
            int cause = errno;
            close(descriptor);
            errno = cause;
            return false;
        }
    }
    return close(descriptor) == 0;
}

// Returns the mask to go back to.
static sigset_t block_signals(void) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

static void restore_signals(sigset_t before) {
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

// Creates a temporary file in the path's folder. mkstemp would make it private, whereas this file
// gets the mode that the user's umask gives.
static int create_beside(const char *path, const char *prefix, char temporary[PATH_MAX]) {
    static atomic_uint serial;
    int folder_length = (int)(path_name(path) - path);
    int descriptor = -1;
    do {
        snprintf(temporary, PATH_MAX, "%.*s%s%d-%u.tmp", folder_length, path, prefix, (int)getpid(),
                 atomic_fetch_add(&serial, 1));
        descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor < 0 && errno == EEXIST && folder_length < PATH_MAX - 64);
    return descriptor;
}

static void free_names(staged_file *file) {
    free(file->target);
    free(file->temporary);
    free(file->name);
}

// Returns the temporary file's descriptor, or -1 with errno set.
static int stage(output_set *set, const char *path, const char *target, staged_file added) {
    added.target = strdup(target);
    added.name = strdup(path_name(path));
    char temporary[PATH_MAX];
    sigset_t before = block_signals();
    int descriptor =
        added.target && added.name && ARRAY_RESERVE(set->files, 1)
            ? create_beside(target, set->is_series ? SERIES_PREFIX : ".pivotry-", temporary)
            : -1;
    added.temporary = descriptor >= 0 ? strdup(temporary) : NULL;
    if (added.temporary) {
        set->files.items[set->files.count++] = added;
    } else {
        free_names(&added);
    }
    if (descriptor >= 0 && !added.temporary) {
        close(descriptor);
        unlink(temporary);
        descriptor = -1;
    }
    restore_signals(before);
    return descriptor;
}

bool stat_output(const char *path, struct stat *status) {
    return (strcmp(path, "-") == 0 ? fstat(STDOUT_FILENO, status) : stat(path, status)) == 0;
}

// `old` is null if there is no file there yet.
static int open_output(output_set *set, const char *path, const struct stat *old, uint64_t hash) {
    if (strcmp(path, "-") == 0 || (old && !S_ISREG(old->st_mode))) {
        set->streamed = true;
        return strcmp(path, "-") == 0 ? dup(STDOUT_FILENO) : open(path, O_WRONLY | O_CLOEXEC);
    }
    char resolved[PATH_MAX];
    const char *target = old ? realpath(path, resolved) : path;
    int descriptor = target ? stage(set, path, target, (staged_file){.hash = hash}) : -1;
    if (descriptor >= 0 && old) {
        fchmod(descriptor, old->st_mode & 0777);
    }
    return descriptor;
}

bool outputs_add(output_set *set, const char *path, const void *bytes, size_t size, failure *why) {
    struct stat old;
    bool exists = stat_output(path, &old);
    if (exists && S_ISREG(old.st_mode) && file_set_has(set->inputs, identify_file(&old))) {
        return FAIL(why, "is not written, since this run reads %.100s",
                    set->is_series ? path_name(path) : "that file");
    }
    int descriptor =
        open_output(set, path, exists ? &old : NULL, set->is_series ? hash_bytes(bytes, size) : 0);
    return (descriptor >= 0 && write_and_close(descriptor, bytes, size)) ||
           FAIL(why, "cannot write: %s", strerror(errno));
}

bool outputs_add_removal(output_set *set, const char *path, failure *why) {
    struct stat old;
    if (stat(path, &old) != 0 || file_set_has(set->inputs, identify_file(&old))) {
        return true;
    }
    int descriptor = stage(set, path, path, (staged_file){.removes = true});
    return (descriptor >= 0 && close(descriptor) == 0) ||
           FAIL(why, "cannot write: %s", strerror(errno));
}

// Where a target waits while the set takes its place.
static const char *name_backup(const staged_file *file, char backup[PATH_MAX + 8]) {
    snprintf(backup, PATH_MAX + 8, "%s.old.tmp", file->temporary);
    return backup;
}

// The old files all leave, the last one first, before a new one arrives. So even SIGKILL cannot
// leave a mixture, or the last file without the others. Returns an errno.
static int swap_files(const staged_file *files, size_t count) {
    char backup[PATH_MAX + 8];
    int error = 0;
    for (size_t i = count; i-- > 0 && !error;) {
        error = rename(files[i].target, name_backup(&files[i], backup)) == 0 ? 0 : errno;
        error = error == ENOENT ? 0 : error;
    }
    size_t arrived = 0;
    while (!error && arrived < count) {
        const staged_file *file = &files[arrived];
        error = file->removes || rename(file->temporary, file->target) == 0 ? 0 : errno;
        arrived += error ? 0 : 1;
    }
    for (size_t i = 0; error && i < arrived; i++) {
        unlink(files[i].target);
    }
    for (size_t i = 0; i < count; i++) {
        name_backup(&files[i], backup);
        error ? rename(backup, files[i].target) : unlink(backup);
    }
    return error;
}

bool outputs_commit(output_set *set, failure *why) {
    const staged_file *files = set->files.items;
    int error = 0;
    sigset_t before = block_signals();
    if (set->files.count == 1 && !files[0].removes) {
        error = rename(files[0].temporary, files[0].target) == 0 ? 0 : errno;
    } else {
        error = swap_files(files, set->files.count);
    }
    outputs_discard(set);
    restore_signals(before);
    return !error || FAIL(why, "cannot write: %s", strerror(error));
}

void outputs_unlink_temporaries(const output_set *set) {
    for (size_t i = 0; i < set->files.count; i++) {
        unlink(set->files.items[i].temporary);
    }
}

void outputs_discard(output_set *set) {
    sigset_t before = block_signals();
    outputs_unlink_temporaries(set);
    for (size_t i = 0; i < set->files.count; i++) {
        free_names(&set->files.items[i]);
    }
    free(set->files.items);
    *set = (output_set){.inputs = set->inputs, .is_series = set->is_series};
    restore_signals(before);
}

bool make_folders(const char *path, size_t length, failure *why) {
    char folder[PATH_MAX];
    for (size_t end = 1; end <= length && end < PATH_MAX; end++) {
        if (end == length || path[end] == '/') {
            snprintf(folder, sizeof folder, "%.*s", (int)end, path);
            if (!is_folder(folder) && mkdir(folder, 0777) != 0 &&
                !(errno == EEXIST && is_folder(folder))) {
                return FAIL(why, "cannot make the folder: %s", strerror(errno));
            }
        }
    }
    return true;
}
