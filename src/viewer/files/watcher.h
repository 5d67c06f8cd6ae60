// Noticing that a model's files have been saved again, with no polling.
#ifndef VIEWER_FILES_WATCHER_H
#define VIEWER_FILES_WATCHER_H

#include "viewer/files/loader.h"

typedef struct watcher watcher;

// Null if inotify or a thread is unavailable. The other calls accept null, and then do nothing.
watcher *watcher_create(wake_function *wake);
void watcher_free(watcher *watch);

void watcher_clear(watcher *watch);

// The file need not exist yet. It counts as saved when a writer closes it or renames another onto
// it, and so not while it is half written. It also counts as saved when it is found in a folder
// that has taken the place of its own, at any level of the path.
void watcher_add(watcher *watch, const char *path);

// Whether a watched file has been saved since the last call. If the working folder has been
// replaced, this moves the process into the new one.
bool watcher_take_change(watcher *watch);

#endif
