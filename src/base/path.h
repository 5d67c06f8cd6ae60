// The parts of a file's path, and what it leads to.
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// What follows the last slash.
static inline const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// What follows the name's last dot, or "".
static inline const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot + 1 : "";
}

// The folder that the last part lies in, as "a/b/." or ".".
static inline const char *path_folder(const char *path, char folder[PATH_MAX]) {
    snprintf(folder, PATH_MAX, "%.*s.", (int)(path_name(path) - path), path);
    return folder;
}

// For two paths as realpath gives them.
static inline bool path_contains(const char *outer, const char *inner) {
    size_t length = strlen(outer);
    return strncmp(outer, inner, length) == 0 &&
           (inner[length] == '/' || !inner[length] || length == 1);
}

static inline bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

#endif
