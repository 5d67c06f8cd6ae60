// A window with an OpenGL 3.3 context. Nothing outside this folder knows of SDL.
#ifndef VIEWER_SDL_WINDOW_H
#define VIEWER_SDL_WINDOW_H

#include "base/failure.h"
#include "viewer/events.h"

enum { TITLE_SIZE = 512 };

typedef struct window window;

// Turns SIGTERM, SIGINT and SIGHUP into EVENT_QUIT. Call it before any thread is started.
void window_catch_signals(void);

// Null on failure.
window *window_open(const char *title, int width, int height, failure *why);
void window_close(window *shown);

// window_open counts in the desktop's units, which under Wayland may be several pixels each. This
// resizes the window so that the same numbers count pixels.
void window_count_in_pixels(window *shown);

// An EVENT_RESIZE with the window's current size.
window_event window_size_event(const window *shown);

// An EVENT_LAYOUT with the keyboard's current layout. A window must be open.
window_event window_layout_event(void);

void window_set_title(window *shown, const char *title);
void window_toggle_full_screen(window *shown);
void window_copy_text(const char *text);

// From any thread, at any time: sends an EVENT_WAKE if there is a window.
void window_wake(void);

// Seconds, on the clock of the events.
double window_time(void);

// Waits up to `timeout` seconds, which may be infinite. If nothing has happened by then, it
// returns false and gives an EVENT_WAKE.
bool window_next_event(window *shown, double timeout, window_event *event);

// Whether an event is waiting that a slow frame should give way to. A bare move of the pointer is
// none.
bool window_is_wanted(void);

// Shows what has been drawn.
void window_present(window *shown);

#endif
