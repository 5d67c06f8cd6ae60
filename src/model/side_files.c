#include "model/side_files.h"

#include "base/path.h"

#include <dirent.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_SOUGHT = 4096 };

// Gives the path's last part the letter case of an entry in its folder, if it has not got it.
static bool match_case(char *path) {
    if (access(path, F_OK) == 0) {
        return true;
    }
    char *name = path + (path_name(path) - path);
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    DIR *listing = opendir(folder);
    const struct dirent *entry = listing ? readdir(listing) : NULL;
    while (entry && strcasecmp(entry->d_name, name) != 0) {
        entry = readdir(listing);
    }
    bool found = entry != NULL;
    if (found) {
        memcpy(name, entry->d_name, strlen(name));
    }
    if (listing) {
        closedir(listing);
    }
    return found;
}

static bool find(const char *beside, const char *relative, char path[PATH_MAX]) {
    int folder_length = (int)(path_name(beside) - beside);
    if (snprintf(path, PATH_MAX, "%.*s%s", folder_length, beside, relative) >= PATH_MAX) {
        return false;
    }
    for (char *slash = strchr(path + folder_length, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool found = match_case(path);
        *slash = '/';
        if (!found) {
            return false;
        }
    }
    return match_case(path);
}

static bool seek(side_file_rules rules, const char *relative, char path[PATH_MAX]) {
    bool found = find(rules.beside, relative, path);
    if (rules.sought && rules.sought->count < MOST_SOUGHT) {
        text_list_add(rules.sought, span_of(path));
    }
    return found;
}

bool open_side_file(side_file_rules rules, span name, input *file, char path[PATH_MAX],
                    failure *why) {
    if (rules.forbidden) {
        return FAIL(why, "is not read, because of --no-external-files");
    }
    if (span_is_empty(name) || span_length(name) >= PATH_MAX ||
        memchr(name.start, 0, span_length(name))) {
        return FAIL(why, "is not a file's name");
    }
    char written[PATH_MAX];
    snprintf(written, sizeof written, "%.*s", (int)span_length(name), name.start);
    if (strstr(written, "://") && !span_begins(name, "file:")) {
        return FAIL(why, "is a URL, which pivotry never fetches");
    }
    for (char *slash = strchr(written, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    bool absolute = written[0] == '/' || strstr(written, ":/");
    if ((absolute || !seek(rules, written, path)) && !seek(rules, path_name(written), path)) {
        return FAIL(why, "is missing");
    }
    return input_open(file, path, why);
}
