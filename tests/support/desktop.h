// The real window, on an X server of the test's own, driven by xdotool.
#ifndef SUPPORT_DESKTOP_H
#define SUPPORT_DESKTOP_H

#include "image/picture.h"
#include "pivotry/camera.h"

enum { SCREEN_WIDTH = 640, SCREEN_HEIGHT = 480 };

// Starts the X server if it is not running, and leaves it with no window. DISPLAY then names it.
void start_desktop(void);

// Opens `pivotry ARGUMENTS` on the whole screen, and waits until it has drawn.
void open_viewer(const char *arguments);

// Runs xdotool, and waits until the viewer has come to rest. SDL dates an event when it is read,
// so a slow frame shortens a `sleep` between steps. A step that needs the one before it to have
// ended belongs in a call of its own.
void drive(const char *format, ...) __attribute__((format(printf, 1, 2)));

picture take_screenshot(void);

// Compares the screen with a picture of its size, but for where the caption, the gizmo and notices
// go. It gives the number of small blocks that differ.
int count_differences(const char *path);

enum { MOST_DIFFERENCES = 3 };

void assert_window_shows(const char *path);

// Waits until the viewer has used no processor time for a while.
void wait_for_rest(void);

// Of processor time, so far.
double viewer_seconds(void);

// Ends the viewer with SIGTERM, and returns the camera that it saved.
pvy_camera close_viewer(void);

// Ends the X server under the viewer, and returns the viewer's exit status.
int stop_desktop(void);

#endif
