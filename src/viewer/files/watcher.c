// Folders are watched rather than files, since saving by a rename replaces the file. A watch
// belongs to a folder and not to its path, so when a path may lead elsewhere, all are set again.
#include "viewer/files/watcher.h"

#include "base/name_map.h"
#include "base/path.h"
#include "base/unicode.h"

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <unistd.h>

enum {
    SAVED = IN_CLOSE_WRITE | IN_MOVED_TO,
    APPEARED = IN_CREATE | IN_MOVED_TO,
    KEY_SIZE = NAME_MAX + 16
};

typedef struct watch_set {
    name_map files; // By key_of.
    name_map steps; // The same for the folders and links on the way to a file.
    ARRAY(int) folders;
} watch_set;

struct watcher {
    int descriptor;
    pthread_t thread;
    wake_function *wake;
    atomic_bool changed, outdated;
    pthread_mutex_t lock; // For `set`.
    watch_set set;
    text_list paths;
    name_map known_paths;
    char *working_folder; // Or null.
};

// The key is in lower case, because side files are matched case-insensitively.
static span key_of(int folder, const char *name, char key[KEY_SIZE]) {
    snprintf(key, KEY_SIZE, "%d/%.*s", folder, (int)fmin((double)strcspn(name, "/"), NAME_MAX),
             name);
    make_lower_case(key);
    return span_of(key);
}

static bool has_name(const name_map *names, int folder, const char *name) {
    char key[KEY_SIZE];
    return name_map_find(names, key_of(folder, name, key)) != NOT_IN_MAP;
}

static void enter_name(name_map *names, span name) {
    uint32_t *entry = name_map_enter(names, name);
    if (entry) {
        *entry = 0;
    }
}

// A folder's deletion is told by its file's, since IN_DELETE_SELF does not come while some process
// has the folder open or works in it.
static void hear(watcher *watch, const struct inotify_event *event) {
    pthread_mutex_lock(&watch->lock);
    bool is_file = event->len > 0 && has_name(&watch->set.files, event->wd, event->name);
    bool is_step = event->len > 0 && has_name(&watch->set.steps, event->wd, event->name);
    pthread_mutex_unlock(&watch->lock);
    bool changed = (is_file && (event->mask & SAVED)) || (event->mask & IN_Q_OVERFLOW);
    bool outdated = (is_file && (event->mask & (IN_DELETE | IN_MOVED_FROM))) ||
                    (is_step && (event->mask & APPEARED)) ||
                    (event->mask & (IN_MOVE_SELF | IN_Q_OVERFLOW));
    bool is_news = changed && !atomic_exchange(&watch->changed, true);
    is_news |= outdated && !atomic_exchange(&watch->outdated, true);
    if (is_news) {
        watch->wake();
    }
}

// The thread can be cancelled only while it is blocked in read.
static void *listen_for_changes(void *argument) {
    watcher *watch = argument;
    static _Thread_local _Alignas(struct inotify_event) char events[4096];
    for (ssize_t size = 0; size >= 0; size = read(watch->descriptor, events, sizeof events)) {
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
        for (const char *at = events; at < events + size;) {
            const struct inotify_event *event = (const void *)at;
            hear(watch, event);
            at += sizeof *event + event->len;
        }
        pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, NULL);
    }
    return NULL;
}

watcher *watcher_create(wake_function *wake) {
    watcher *watch = malloc(sizeof *watch);
    if (!watch) {
        return NULL;
    }
    *watch = (watcher){.descriptor = inotify_init1(IN_CLOEXEC),
                       .wake = wake,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .working_folder = getcwd(NULL, 0)};
    if (watch->descriptor >= 0 &&
        pthread_create(&watch->thread, NULL, listen_for_changes, watch) == 0) {
        return watch;
    }
    close(watch->descriptor);
    free(watch->working_folder);
    free(watch);
    return NULL;
}

static bool has_folder(const watch_set *set, int folder) {
    for (size_t i = 0; i < set->folders.count; i++) {
        if (set->folders.items[i] == folder) {
            return true;
        }
    }
    return false;
}

// Ends those of its watches that the watcher's own set does not share.
static void free_old_set(watcher *watch, watch_set *old) {
    for (size_t i = 0; i < old->folders.count; i++) {
        if (!has_folder(&watch->set, old->folders.items[i])) {
            inotify_rm_watch(watch->descriptor, old->folders.items[i]);
        }
    }
    name_map_free(&old->files);
    name_map_free(&old->steps);
    free(old->folders.items);
}

void watcher_clear(watcher *watch) {
    if (!watch) {
        return;
    }
    pthread_mutex_lock(&watch->lock);
    watch_set old = watch->set;
    watch->set = (watch_set){0};
    pthread_mutex_unlock(&watch->lock);
    free_old_set(watch, &old);
    text_list_free(&watch->paths);
    name_map_free(&watch->known_paths);
    watch->changed = false;
}

void watcher_free(watcher *watch) {
    if (watch) {
        pthread_cancel(watch->thread);
        pthread_join(watch->thread, NULL);
        watcher_clear(watch);
        close(watch->descriptor);
        free(watch->working_folder);
        free(watch);
    }
}

// Watches the folder that holds `name`, which points into the path. Negative if it cannot.
static int watch_name(watcher *watch, name_map *names, const char *path, const char *name,
                      uint32_t events) {
    char folder_path[PATH_MAX];
    char key[KEY_SIZE];
    snprintf(folder_path, sizeof folder_path, "%.*s.", (int)(name - path), path);
    int folder =
        inotify_add_watch(watch->descriptor, folder_path, events | IN_MOVE_SELF | IN_MASK_ADD);
    if (folder >= 0 &&
        (has_folder(&watch->set, folder) || ARRAY_PUSH(watch->set.folders, folder))) {
        enter_name(names, key_of(folder, name, key));
    }
    return folder;
}

static bool is_link(const char *path, const char *end) {
    char start[PATH_MAX];
    struct stat status;
    snprintf(start, sizeof start, "%.*s", (int)(end - path), path);
    return lstat(start, &status) == 0 && S_ISLNK(status.st_mode);
}

// It goes from the top down, so a folder that is made meanwhile is either found or heard of. New
// names are asked for only where they can matter, since a folder such as /tmp gets many.
static int watch_folders_of(watcher *watch, const char *path, bool is_missing) {
    const char *name = path + strspn(path, "/");
    for (const char *end = strchr(name, '/'); end; end = strchr(name, '/')) {
        watch_name(watch, &watch->set.steps, path, name,
                   is_missing || is_link(path, end) ? APPEARED : 0);
        name = end + 1;
    }
    return watch_name(watch, &watch->set.files, path, name, SAVED | IN_DELETE | IN_MOVED_FROM);
}

// The lock must be held. Returns the watch on the file's own folder, or a negative number.
static int watch_path(watcher *watch, const char *path) {
    int folder = watch_folders_of(watch, path, false);
    return folder >= 0 && access(path, F_OK) == 0 ? folder : watch_folders_of(watch, path, true);
}

static void add_path(watcher *watch, const char *path) {
    if (name_map_find(&watch->known_paths, span_of(path)) == NOT_IN_MAP &&
        text_list_add(&watch->paths, span_of(path))) {
        enter_name(&watch->known_paths, span_of(path));
        pthread_mutex_lock(&watch->lock);
        watch_path(watch, path);
        pthread_mutex_unlock(&watch->lock);
    }
}

void watcher_add(watcher *watch, const char *path) {
    char other[PATH_MAX];
    if (!watch) {
        return;
    }
    add_path(watch, path);
    if (path[0] != '/' && watch->working_folder) {
        snprintf(other, sizeof other, "%s/%s", watch->working_folder, path);
        add_path(watch, other);
    }
    if (realpath(path, other)) {
        add_path(watch, other);
    }
}

// True if a file lies in a folder that was not watched, where its saving went unheard.
static bool renew_watches(watcher *watch) {
    bool found = false;
    pthread_mutex_lock(&watch->lock);
    watch_set old = watch->set;
    watch->set = (watch_set){0};
    for (size_t i = 0; i < watch->paths.count; i++) {
        const char *path = watch->paths.items[i];
        int folder = watch_path(watch, path);
        found |= folder >= 0 && !has_name(&old.files, folder, path_name(path)) &&
                 access(path, F_OK) == 0;
    }
    pthread_mutex_unlock(&watch->lock);
    free_old_set(watch, &old);
    return found;
}

// Relative paths would otherwise lead into the old folder for good. False while there is no new
// one.
static bool reenter_working_folder(const watcher *watch) {
    return watch->working_folder && chdir(watch->working_folder) == 0;
}

bool watcher_take_change(watcher *watch) {
    bool found = false;
    if (watch && atomic_exchange(&watch->outdated, false)) {
        found = renew_watches(watch);
        reenter_working_folder(watch);
    }
    return watch && (atomic_exchange(&watch->changed, false) || found);
}
