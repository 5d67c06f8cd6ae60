#include "formats/side_files.h"

#include "base/path.h"
#include "base/unicode.h"

#include <dirent.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_SOUGHT = 4096 };

typedef struct listing_key {
    char bytes[PATH_MAX + NAME_MAX + 2];
} listing_key;

// The map's key for a name in a folder. An empty name gives the key of the folder itself.
static span key_of(const char *folder, const char *name, listing_key *key) {
    snprintf(key->bytes, sizeof key->bytes, "%s/%.*s", folder, NAME_MAX, name);
    make_lower_case(key->bytes + strlen(folder));
    return span_of(key->bytes);
}

static void list_folder(folder_listings *listings, const char *folder) {
    listing_key key;
    uint32_t *listed = name_map_enter(&listings->numbers, key_of(folder, "", &key));
    DIR *listing = listed && *listed == NOT_IN_MAP ? opendir(folder) : NULL;
    if (!listing) {
        return;
    }
    *listed = 0;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        uint32_t *number = name_map_enter(&listings->numbers, key_of(folder, entry->d_name, &key));
        if (number && text_list_add(&listings->names, span_of(entry->d_name))) {
            *number = (uint32_t)listings->names.count - 1;
        }
    }
    closedir(listing);
}

void folder_listings_free(folder_listings *listings) {
    name_map_free(&listings->numbers);
    text_list_free(&listings->names);
}

// If the path does not exist, corrects the letter case of its last component to match an entry in
// its folder. False if there is no such entry.
static bool match_case(folder_listings *listings, char *path) {
    if (access(path, F_OK) == 0) {
        return true;
    }
    char *name = path + (path_name(path) - path);
    char folder[PATH_MAX];
    listing_key key;
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    list_folder(listings, folder);
    uint32_t number = name_map_find(&listings->numbers, key_of(folder, name, &key));
    bool found =
        number < listings->names.count && strlen(listings->names.items[number]) == strlen(name);
    if (found) {
        memcpy(name, listings->names.items[number], strlen(name));
    }
    return found;
}

static bool find(folder_listings *listings, const char *beside, const char *relative,
                 char path[PATH_MAX]) {
    int folder_length = (int)(path_name(beside) - beside);
    if (snprintf(path, PATH_MAX, "%.*s%s", folder_length, beside, relative) >= PATH_MAX) {
        return false;
    }
    for (char *slash = strchr(path + folder_length, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool found = match_case(listings, path);
        *slash = '/';
        if (!found) {
            return false;
        }
    }
    return match_case(listings, path);
}

static bool search_folders(side_file_rules rules, const char *relative, char path[PATH_MAX]) {
    const char *const places[] = {rules.named_by, rules.model_path};
    bool found = false;
    for (size_t i = rules.named_by ? 0 : 1; i < COUNT_OF(places) && !found; i++) {
        found = find(rules.listings, places[i], relative, path);
        if (rules.sought && rules.sought->count < MOST_SOUGHT) {
            text_list_add(rules.sought, span_of(path));
        }
    }
    return found;
}

// A backslash separates folders, unless it escapes a space.
static void replace_backslashes(char *path) {
    char *end = path;
    for (const char *at = path; *at; at++) {
        at += at[0] == '\\' && at[1] == ' ' ? 1 : 0;
        *end++ = (char)(*at == '\\' ? '/' : *at);
    }
    *end = '\0';
}

bool open_side_file(side_file_rules rules, span name, input *file, char path[PATH_MAX],
                    failure *why) {
    bool in_archive = rules.holder && rules.holder->archive;
    if (rules.forbidden && !in_archive) {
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
    replace_backslashes(written);
    if (in_archive) {
        const char *beside = rules.named_by ? rules.named_by : rules.model_path;
        return (snprintf(path, PATH_MAX, "%s/../%s", beside, written) < PATH_MAX ||
                FAIL(why, "is not a file's name")) &&
               container_open_entry(rules.holder, path, file, why);
    }
    bool absolute = written[0] == '/' || strstr(written, ":/");
    if ((absolute || !search_folders(rules, written, path)) &&
        !search_folders(rules, path_name(written), path)) {
        return FAIL(why, "is missing");
    }
    return input_open(file, path, why);
}
