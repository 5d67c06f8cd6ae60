#include "cli/pictures/frame_folder.h"

#include "base/hash.h"
#include "base/lines.h"
#include "base/name_map.h"
#include "cli/pictures/destination.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

typedef struct list_line {
    char text[NAME_MAX + 32];
} list_line;

static list_line describe_file(uint64_t hash, const char *name) {
    list_line line;
    snprintf(line.text, sizeof line.text, "%016" PRIx64 " %s\n", hash, name);
    return line;
}

static void remove_leftovers(const char *folder) {
    DIR *listing = opendir(folder);
    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
        if (fnmatch(SERIES_PREFIX "*.tmp", entry->d_name, 0) == 0) {
            unlinkat(dirfd(listing), entry->d_name, 0);
        }
    }
    if (listing) {
        closedir(listing);
    }
}

// The wait is for the workers of a run that has just been killed.
bool enter_frame_folder(const char *folder, int *lock, failure *why) {
    enum { MOST_TRIES = 50, MICROSECONDS_BETWEEN = 20000 };
    *lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        if (flock(*lock, LOCK_EX | LOCK_NB) == 0) {
            remove_leftovers(folder);
            return true;
        }
        if (errno != EWOULDBLOCK) { // The file system has no locks.
            return true;
        }
        usleep(MICROSECONDS_BETWEEN);
    }
    return FAIL(why, "another run is writing a series there");
}

// The folder, and so the list, may have come from anyone.
static bool is_name_in_series(const char *name) {
    bool found = fnmatch("[0-9][0-9][0-9][0-9]*", name, FNM_PATHNAME) == 0;
    for (series_file file = 0; file < SERIES_FILES; file++) {
        found |= strcmp(name, series_file_names[file]) == 0;
    }
    return found;
}

static bool is_as_listed(const char *path, const char *name, span line) {
    failure why = {0};
    struct stat status;
    input file;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode) || !input_open(&file, path, &why)) {
        return false;
    }
    const char *bytes = input_take(&file, (size_t)file.size);
    list_line found = describe_file(bytes ? hash_bytes(bytes, (size_t)file.size) : 0, name);
    input_close(&file);
    return bytes && span_same(span_trimmed(span_of(found.text)), line);
}

static bool remove_if_stale(output_set *outputs, const char *folder, span line,
                            const name_map *fresh, failure *why) {
    span rest = line;
    take_word(&rest);
    span listed = take_word(&rest);
    char name[NAME_MAX + 1];
    char path[PATH_MAX];
    snprintf(name, sizeof name, "%.*s", (int)span_length(listed), listed.start);
    return !is_name_in_series(name) || name_map_find(fresh, span_of(name)) != NOT_IN_MAP ||
           snprintf(path, sizeof path, "%s/%s", folder, name) >= PATH_MAX ||
           !is_as_listed(path, name, line) || outputs_add_removal(outputs, path, why);
}

static bool remove_stale_files(output_set *outputs, const char *folder, const char *list_path,
                               const name_map *fresh, failure *why) {
    struct stat status;
    if (lstat(list_path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return FAIL(why, FRAME_LIST_NAME " is not a regular file");
    }
    input file;
    if (!input_open(&file, list_path, &(failure){0})) {
        return true;
    }
    file.why = why;
    line_reader lines = {.file = &file};
    while (next_line(&lines) &&
           remove_if_stale(outputs, folder, span_trimmed(lines.rest), fresh, why)) {
    }
    input_close(&file);
    return !has_failed(why);
}

bool replace_frame_list(output_set *outputs, const char *folder, failure *why) {
    char path[PATH_MAX];
    ARRAY(char) text = {0};
    name_map fresh = {0};
    bool listed = snprintf(path, sizeof path, "%s/" FRAME_LIST_NAME, folder) < PATH_MAX ||
                  FAIL(why, "the path is too long");
    for (size_t i = 0; listed && i < outputs->files.count; i++) {
        const staged_file *file = &outputs->files.items[i];
        list_line line = describe_file(file->hash, file->name);
        size_t length = strlen(line.text);
        uint32_t *entry = name_map_enter(&fresh, span_of(file->name));
        listed =
            (entry && length > 0 && ARRAY_APPEND(text, line.text, length)) || out_of_memory(why);
        if (entry) {
            *entry = 0;
        }
    }
    listed = listed && remove_stale_files(outputs, folder, path, &fresh, why) &&
             outputs_add(outputs, path, text.items, text.count, why);
    free(text.items);
    name_map_free(&fresh);
    return listed;
}
