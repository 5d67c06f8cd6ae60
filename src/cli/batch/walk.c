#include "cli/batch/walk.h"

#include "base/lines.h"
#include "base/name_map.h"
#include "base/path.h"

#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static int compare_names(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool contains(const char *outer, const char *inner) {
    size_t length = strlen(outer);
    return strncmp(outer, inner, length) == 0 &&
           (inner[length] == '/' || !inner[length] || length == 1);
}

// A link to a folder is followed once, and only if it leads neither into nor above the root.
static bool should_follow(const char *root, const char *link, name_map *followed) {
    char start[PATH_MAX];
    char target[PATH_MAX];
    if (!realpath(root, start) || !realpath(link, target) || contains(start, target) ||
        contains(target, start)) {
        return false;
    }
    uint32_t *entry = name_map_enter(followed, span_of(target));
    bool first = entry && *entry == NOT_IN_MAP;
    if (first) {
        *entry = 0;
    }
    return first;
}

// macOS leaves a "._" file of its own beside each file on a foreign disk.
static bool is_input(const FTSENT *entry) {
    int kind = entry->fts_info;
    if (kind == FTS_DNR || kind == FTS_ERR) {
        return true;
    }
    return kind != FTS_D && kind != FTS_DP && kind != FTS_DC &&
           has_model_extension(entry->fts_name) && strncmp(entry->fts_name, "._", 2) != 0;
}

static void walk_path(char *path, input_function *take, void *context) {
    FTS *tree = is_folder(path)
                    ? fts_open((char *[]){path, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR,
                               compare_names)
                    : NULL;
    if (!tree) {
        take(context, path, path_name(path));
        return;
    }
    name_map followed = {0};
    for (FTSENT *entry = fts_read(tree); entry; entry = fts_read(tree)) {
        if (entry->fts_info == FTS_SL && is_folder(entry->fts_path)) {
            fts_set(tree, entry,
                    should_follow(path, entry->fts_path, &followed) ? FTS_FOLLOW : FTS_SKIP);
        } else if (is_input(entry)) {
            const char *name = entry->fts_path + strnlen(entry->fts_path, strlen(path));
            take(context, entry->fts_path, name + strspn(name, "/"));
        }
    }
    name_map_free(&followed);
    fts_close(tree);
}

// A list of lines may have come from Windows.
static bool walk_list(FILE *list, char separator, input_function *take, void *context,
                      failure *why) {
    char *line = NULL;
    size_t room = 0;
    for (ssize_t size = 0;
         !has_failed(why) && (size = getdelim(&line, &room, separator, list)) > 0;) {
        size -= line[size - 1] == separator ? 1 : 0;
        size -= separator && size > 0 && line[size - 1] == '\r' ? 1 : 0;
        line[size] = '\0';
        char *path = line + (separator ? without_byte_order_mark(span_of(line)).start - line : 0);
        if (strlen(line) < (size_t)size) {
            record_failure(why,
                           "has NUL bytes: give -0 if they part the names, or save it as UTF-8");
        } else if (path[0]) {
            walk_path(path, take, context);
        }
    }
    free(line);
    return !has_failed(why) && (!ferror(list) || FAIL(why, "%s", strerror(errno)));
}

bool walk_inputs(const options *chosen, input_function *take, void *context, failure *why) {
    for (int i = 0; i < chosen->file_count; i++) {
        walk_path(chosen->files[i], take, context);
    }
    const char *source = chosen->batch.files_from;
    if (!source) {
        return true;
    }
    FILE *list = strcmp(source, "-") == 0 ? stdin : fopen(source, "re");
    if (!list) {
        return FAIL(why, "%s", strerror(errno));
    }
    bool read = walk_list(list, chosen->batch.null_separated ? '\0' : '\n', take, context, why);
    if (list != stdin) {
        fclose(list);
    }
    return read;
}
