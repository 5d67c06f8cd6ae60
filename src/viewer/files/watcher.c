// Folders are watched rather than files, since saving by a rename replaces the file.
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

struct watcher {
    int descriptor;
    pthread_t thread;
    wake_function *wake;
    atomic_bool changed;
    pthread_mutex_t lock; // For `files`.
    name_map files;       // By key_of.
    ARRAY(int) folders;
};

enum { KEY_SIZE = NAME_MAX + 16 };

// The key is in lower case, because side files are matched case-insensitively.
static span key_of(int folder, const char *name, char key[KEY_SIZE]) {
    snprintf(key, KEY_SIZE, "%d/%.*s", folder, NAME_MAX, name);
    make_lower_case(key);
    return span_of(key);
}

static bool concerns(watcher *watch, const struct inotify_event *event) {
    char key[KEY_SIZE];
    pthread_mutex_lock(&watch->lock);
    bool watched = event->len > 0 &&
                   name_map_find(&watch->files, key_of(event->wd, event->name, key)) != NOT_IN_MAP;
    pthread_mutex_unlock(&watch->lock);
    return watched || (event->mask & IN_Q_OVERFLOW);
}

// The thread can be cancelled only while it is blocked in read.
static void *listen_for_changes(void *argument) {
    watcher *watch = argument;
    static _Thread_local _Alignas(struct inotify_event) char events[4096];
    for (ssize_t size = 0; size >= 0; size = read(watch->descriptor, events, sizeof events)) {
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
        for (const char *at = events; at < events + size;) {
            const struct inotify_event *event = (const void *)at;
            if (concerns(watch, event) && !atomic_exchange(&watch->changed, true)) {
                watch->wake();
            }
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
    *watch = (watcher){
        .descriptor = inotify_init1(IN_CLOEXEC), .wake = wake, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (watch->descriptor >= 0 &&
        pthread_create(&watch->thread, NULL, listen_for_changes, watch) == 0) {
        return watch;
    }
    close(watch->descriptor);
    free(watch);
    return NULL;
}

void watcher_clear(watcher *watch) {
    if (!watch) {
        return;
    }
    pthread_mutex_lock(&watch->lock);
    name_map_free(&watch->files);
    pthread_mutex_unlock(&watch->lock);
    while (watch->folders.count > 0) {
        inotify_rm_watch(watch->descriptor, watch->folders.items[--watch->folders.count]);
    }
    watch->changed = false;
}

void watcher_free(watcher *watch) {
    if (watch) {
        pthread_cancel(watch->thread);
        pthread_join(watch->thread, NULL);
        watcher_clear(watch);
        close(watch->descriptor);
        free(watch->folders.items);
        free(watch);
    }
}

static void add_name(watcher *watch, const char *path) {
    char folder[PATH_MAX];
    char key[KEY_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", (int)(path_name(path) - path), path);
    int number = inotify_add_watch(watch->descriptor, folder, IN_CLOSE_WRITE | IN_MOVED_TO);
    pthread_mutex_lock(&watch->lock);
    uint32_t *entry =
        number < 0 ? NULL : name_map_enter(&watch->files, key_of(number, path_name(path), key));
    if (entry && *entry == NOT_IN_MAP && ARRAY_PUSH(watch->folders, number)) {
        *entry = 0;
    }
    pthread_mutex_unlock(&watch->lock);
}

void watcher_add(watcher *watch, const char *path) {
    char linked[PATH_MAX];
    if (watch) {
        add_name(watch, path);
        add_name(watch, realpath(path, linked) ? linked : path);
    }
}

bool watcher_take_change(watcher *watch) {
    return watch && atomic_exchange(&watch->changed, false);
}
