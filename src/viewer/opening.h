// Which file the viewer shows: opening, stepping, loading, and loading again after a change.
#ifndef VIEWER_OPENING_H
#define VIEWER_OPENING_H

#include "viewer/state.h"

void open_paths(viewer *state, char *const *paths, size_t count);
void open_next(viewer *state, int way);

// Shows the desktop's file chooser, and returns at once.
void open_chooser(viewer *state);

// False if nothing was loading.
bool cancel_loading(viewer *state);

// Waits for the file that is loading, if there is one, and shows it.
void finish_loading(viewer *state);

// Acts on files that have been chosen, on a load that is done, and on files that have been saved.
void check_files(viewer *state);

#endif
