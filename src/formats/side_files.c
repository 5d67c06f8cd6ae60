#include "formats/side_files.h"

#include "base/path.h"
#include "base/unicode.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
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

// For open_beneath. All that is learned of the disk goes through that.
static const char *anchor_of(const side_file_rules *rules) {
    return rules->scope == SIDE_FILES_FOLDER ? rules->model_path : NULL;
}

static void list_folder(const side_file_rules *rules, const char *folder) {
    folder_listings *listings = rules->listings;
    listing_key key;
    uint32_t *listed = name_map_enter(&listings->numbers, key_of(folder, "", &key));
    int descriptor = listed && *listed == NOT_IN_MAP
                         ? open_beneath(anchor_of(rules), folder, O_RDONLY | O_DIRECTORY)
                         : -1;
    DIR *listing = descriptor >= 0 ? fdopendir(descriptor) : NULL;
    if (!listing) {
        close(descriptor);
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

// Returns an errno, as do the functions below. If the path does not exist, this corrects the letter
// case of its last component to match an entry in its folder.
static int match_case(const side_file_rules *rules, char *path) {
    int descriptor = open_beneath(anchor_of(rules), path, O_PATH);
    if (descriptor >= 0 || errno != ENOENT) {
        return descriptor >= 0 ? close(descriptor) : errno;
    }
    char *name = path + (path_name(path) - path);
    char folder[PATH_MAX];
    listing_key key;
    list_folder(rules, path_folder(path, folder));
    const text_list *names = &rules->listings->names;
    uint32_t number = name_map_find(&rules->listings->numbers, key_of(folder, name, &key));
    if (number >= names->count || strlen(names->items[number]) != strlen(name)) {
        return ENOENT;
    }
    memcpy(name, names->items[number], strlen(name));
    return 0;
}

static bool has_buffer_extension(const char *path) {
    return span_among(span_of(path_extension(path)), "bin glbin glbuf");
}

static bool lies_beside(const char *real_path, const char *real_neighbour) {
    size_t folder_length = (size_t)(path_name(real_neighbour) - real_neighbour);
    return strncmp(real_path, real_neighbour, folder_length) == 0;
}

// The model may itself be a link, into a store that holds its buffers under any names.
static bool may_be_buffer(const char *model_path, const char *path) {
    char real[PATH_MAX];
    char folder[PATH_MAX];
    char model[PATH_MAX];
    path_folder(model_path, folder);
    return realpath(path, real) &&
           (has_buffer_extension(real) || (realpath(folder, model) && path_contains(model, real)) ||
            (realpath(model_path, model) && lies_beside(real, model)));
}

static int find(const side_file_rules *rules, const char *beside, const char *relative,
                char path[PATH_MAX]) {
    int folder_length = (int)(path_name(beside) - beside);
    if (snprintf(path, PATH_MAX, "%.*s%s", folder_length, beside, relative) >= PATH_MAX) {
        return ENAMETOOLONG;
    }
    int error = 0;
    for (char *slash = strchr(path + folder_length, '/'); slash && !error;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        error = match_case(rules, path);
        *slash = '/';
    }
    error = error ? error : match_case(rules, path);
    // A buffer that may not be read gets the same answer whether it exists or not.
    if (rules->is_buffer && rules->scope == SIDE_FILES_ANY &&
        (error ? strstr(relative, "../") && !has_buffer_extension(path)
               : !may_be_buffer(rules->model_path, path))) {
        return EXDEV;
    }
    return error;
}

static int search_folders(const side_file_rules *rules, const char *relative, char path[PATH_MAX]) {
    const char *const places[] = {rules->named_by, rules->model_path};
    int error = ENOENT;
    for (size_t i = rules->named_by ? 0 : 1; i < COUNT_OF(places) && error; i++) {
        error = find(rules, places[i], relative, path);
        if (rules->sought && rules->sought->count < MOST_SOUGHT && error != EXDEV) {
            text_list_add(rules->sought, span_of(path));
        }
    }
    return error;
}

static bool locate(const side_file_rules *rules, const char *written, char path[PATH_MAX],
                   failure *why) {
    bool absolute = written[0] == '/' || strstr(written, ":/");
    int error = absolute ? ENOENT : search_folders(rules, written, path);
    int by_name = error ? search_folders(rules, path_name(written), path) : 0;
    if (by_name == 0) {
        return true;
    }
    if (error == EXDEV || by_name == EXDEV) {
        return FAIL(why, "lies outside the model's folder, %s",
                    anchor_of(rules) ? "which --side-files folder forbids"
                                     : "so its real name must end in .bin, .glbin or .glbuf");
    }
    return FAIL(why, "%s",
                anchor_of(rules) && (by_name == ENOSYS || by_name == EPERM)
                    ? "is not read: --side-files folder needs openat2, of Linux 5.6"
                    : "is missing");
}

static bool open_located(const side_file_rules *rules, const char *path, input *file,
                         failure *why) {
    if (!input_open_beneath(file, anchor_of(rules), path, why)) {
        return false;
    }
    bool accepted = (file_set_add(rules->opened, file->identity) || out_of_memory(why)) &&
                    (!rules->check || (input_fill(file, CHECKED_HEAD_SIZE) &&
                                       rules->check((span){file->at, file->end}, file->size, why)));
    if (!accepted) {
        input_close(file);
    }
    return accepted;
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
    bool in_archive = rules.holder->archive != NULL;
    if (rules.scope == SIDE_FILES_NONE && !in_archive) {
        return FAIL(why, "is not read, because of --no-external-files or --side-files none");
    }
    if (!may_go_on(rules.holder->progress, why)) {
        return false;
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
               container_open_entry(rules.holder, path, rules.check, file, why);
    }
    return locate(&rules, written, path, why) && open_located(&rules, path, file, why);
}

bool touch_side_file(side_file_rules rules, span name) {
    input file;
    char path[PATH_MAX];
    failure why = {0};
    bool opened = open_side_file(rules, name, &file, path, &why);
    if (opened) {
        input_close(&file);
    }
    return opened;
}
