// A window with an OpenGL 3.3 context. Nothing else in the viewer knows of SDL.
#ifndef VIEWER_WINDOW_H
#define VIEWER_WINDOW_H

#include "base/failure.h"
#include "viewer/events.h"

typedef struct window window;

// Turns SIGTERM, SIGINT and SIGHUP into EVENT_QUIT. Call it before any thread is started.
void window_catch_signals(void);

// Null on failure.
window *window_open(const char *title, int width, int height, failure *why);
void window_close(window *shown);

// In pixels, which on a dense display are more than was asked for.
pvy_vec2 window_size(const window *shown);

// Seconds, on the clock of the events.
double window_time(void);

// False if there is none, which can only be when `wait` is false.
bool window_next_event(window *shown, bool wait, window_event *event);

// Shows what has been drawn.
void window_present(window *shown);

#endif
