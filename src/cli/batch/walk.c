#include "cli/batch/walk.h"

#include "base/lines.h"
#include "base/name_map.h"
#include "base/path.h"
#include "base/text_list.h"
#include "formats/detection.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

// Files are passed on as they are found, so that memory grows only with the number of folders.
typedef struct receiver {
    input_function *take;
    void *context;
    passed_over *others;
} receiver;

typedef struct folder_walk {
    const char *root;
    receiver to;
    text_list stack;   // The folders still to visit, with the next one last.
    name_map followed; // The targets of the links followed so far.
} folder_walk;

static int compare_descending(const void *a, const void *b) {
    return strcmp(*(char *const *)b, *(char *const *)a);
}

// A link to a folder is followed once, and only if it leads neither into nor above the root.
static bool should_follow(const char *root, const char *link, name_map *followed) {
    char start[PATH_MAX];
    char target[PATH_MAX];
    if (!realpath(root, start) || !realpath(link, target) || path_contains(start, target) ||
        path_contains(target, start)) {
        return false;
    }
    uint32_t *entry = name_map_enter(followed, span_of(target));
    bool first = entry && *entry == NOT_IN_MAP;
    if (first) {
        *entry = 0;
    }
    return first;
}

static void emit_path(const folder_walk *walk, const char *path) {
    const char *name = path + strlen(walk->root);
    walk->to.take(walk->to.context, path, name + strspn(name, "/"));
}

static void pass_over(passed_over *others, const char *name) {
    const char *extension = strrchr(name, '.');
    size_t length = strlen(others->extensions);
    others->count++;
    if (extension && !span_among(span_of(extension), others->extensions) &&
        length + 1 + strlen(extension) < sizeof others->extensions) {
        snprintf(others->extensions + length, sizeof others->extensions - length, " %s", extension);
    }
}

// macOS leaves a "._" AppleDouble file beside each file on a non-Apple file system.
static void visit_entry(folder_walk *walk, const char *folder, const struct dirent *entry) {
    const char *name = entry->d_name;
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) {
        return;
    }
    char path[PATH_MAX + NAME_MAX + 1];
    snprintf(path, sizeof path, "%s%s%s", folder, path_name(folder)[0] ? "/" : "", name);
    bool nested = entry->d_type == DT_DIR || (entry->d_type != DT_REG && is_folder(path));
    if (nested ? !text_list_add(&walk->stack, span_of(path))
               : has_model_extension(name) && strncmp(name, "._", 2) != 0) {
        emit_path(walk, path);
    } else if (!nested && name[0] != '.') {
        pass_over(walk->to.others, name);
    }
}

// Folders are visited in order of name, so that when two links have one target, every machine
// follows the same link.
static void visit_folder(folder_walk *walk, const char *folder) {
    DIR *listing = opendir(folder);
    size_t first = walk->stack.count;
    for (const struct dirent *entry = NULL; listing && (errno = 0, entry = readdir(listing));) {
        visit_entry(walk, folder, entry);
    }
    if (!listing || errno != 0) {
        emit_path(walk, folder);
    }
    if (listing) {
        closedir(listing);
    }
    if (walk->stack.count > first) {
        qsort(walk->stack.items + first, walk->stack.count - first, sizeof(char *),
              compare_descending);
    }
}

static void walk_path(const char *path, receiver to) {
    if (!is_folder(path)) {
        to.take(to.context, path, path_name(path));
        return;
    }
    folder_walk walk = {.root = path, .to = to};
    visit_folder(&walk, path);
    while (walk.stack.count > 0) {
        char *folder = walk.stack.items[--walk.stack.count];
        struct stat status;
        bool is_link = lstat(folder, &status) == 0 && S_ISLNK(status.st_mode);
        if (!is_link || should_follow(path, folder, &walk.followed)) {
            visit_folder(&walk, folder);
        }
        free(folder);
    }
    text_list_free(&walk.stack);
    name_map_free(&walk.followed);
}

// A list of lines may come from Windows, with CRLF line ends and a byte-order mark.
static bool walk_list(FILE *list, char separator, receiver to, failure *why) {
    char *line = NULL;
    size_t room = 0;
    for (ssize_t size = 0;
         !has_failed(why) && (size = getdelim(&line, &room, separator, list)) > 0;) {
        size -= line[size - 1] == separator ? 1 : 0;
        size -= separator && size > 0 && line[size - 1] == '\r' ? 1 : 0;
        line[size] = '\0';
        char *path = line + (separator ? without_byte_order_mark(span_of(line)).start - line : 0);
        if (strlen(line) < (size_t)size) {
            record_failure(
                why, "has NUL bytes: give -0 if they separate the names, or save it as UTF-8");
        } else if (path[0]) {
            walk_path(path, to);
        }
    }
    free(line);
    return !has_failed(why) && (!ferror(list) || FAIL(why, "%s", strerror(errno)));
}

bool walk_inputs(const options *chosen, input_function *take, void *context, passed_over *others,
                 failure *why) {
    receiver to = {take, context, others};
    for (int i = 0; i < chosen->file_count; i++) {
        walk_path(chosen->files[i], to);
    }
    const char *source = chosen->batch.files_from;
    if (!source) {
        return true;
    }
    FILE *list = strcmp(source, "-") == 0 ? stdin : fopen(source, "re");
    if (!list) {
        return FAIL(why, "%s", strerror(errno));
    }
    bool read = walk_list(list, chosen->batch.null_separated ? '\0' : '\n', to, why);
    if (list != stdin) {
        fclose(list);
    }
    return read;
}
