#include "base/output.h"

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

// Creates a temporary file in the path's folder. mkstemp would make it private, whereas this file
// gets the mode that the user's umask gives.
static int create_beside(const char *path, char temporary[PATH_MAX]) {
    static atomic_uint serial;
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash + 1 - path) : 0;
    int descriptor = -1;
    do {
        snprintf(temporary, PATH_MAX, "%.*s.pivotry-%d-%u.tmp", folder_length, path, (int)getpid(),
                 atomic_fetch_add(&serial, 1));
        descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor < 0 && errno == EEXIST && folder_length < PATH_MAX - 64);
    return descriptor;
}

static bool write_and_rename(const char *path, const struct stat *old, const void *bytes,
                             size_t size) {
    char temporary[PATH_MAX];
    int descriptor = create_beside(path, temporary);
    if (descriptor < 0) {
        return false;
    }
    if (old) {
        fchmod(descriptor, old->st_mode & 0777);
    }
    if (write_and_close(descriptor, bytes, size) && rename(temporary, path) == 0) {
        return true;
    }
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

// Blocks signals during the write, so that only SIGKILL can leave the temporary file behind.
static bool replace_file(const char *path, const struct stat *old, const void *bytes, size_t size) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool written = write_and_rename(path, old, bytes, size);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return written;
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

bool write_whole_file(const char *path, const void *bytes, size_t size, failure *why) {
    struct stat old;
    char resolved[PATH_MAX];
    bool written = false;
    if (strcmp(path, "-") == 0) {
        written = write_and_close(dup(STDOUT_FILENO), bytes, size);
    } else if (stat(path, &old) != 0) {
        written = replace_file(path, NULL, bytes, size);
    } else if (S_ISREG(old.st_mode)) {
        written = realpath(path, resolved) && replace_file(resolved, &old, bytes, size);
    } else {
        int descriptor = open(path, O_WRONLY | O_CLOEXEC);
        written = descriptor >= 0 && write_and_close(descriptor, bytes, size);
    }
    return written || FAIL(why, "cannot write: %s", strerror(errno));
}
