// Taking a view out of the window: as a command, or as a picture.
#ifndef VIEWER_SHARING_H
#define VIEWER_SHARING_H

#include "image/picture.h"
#include "viewer/state.h"

// A shell command that renders what the window shows of its model. Released with free.
char *render_command(const viewer *state);

// Saves it in the current folder, under a name that is not taken, and says so in a notice.
void save_screenshot(viewer *state, const picture *image);

#endif
