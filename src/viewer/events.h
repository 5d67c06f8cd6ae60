// What happens to the window, in terms that owe nothing to SDL.
#ifndef VIEWER_EVENTS_H
#define VIEWER_EVENTS_H

#include "pivotry/input.h"

#include <stdbool.h>

typedef enum event_kind { EVENT_QUIT, EVENT_EXPOSE, EVENT_RESIZE, EVENT_INPUT } event_kind;

// A key's id is its lower-case character, where it has one.
enum { KEY_TAB = '\t', KEY_ESCAPE = 27 };

typedef struct window_event {
    event_kind kind;
    pvy_event input; // Its time is set for every kind.
    bool repeated;   // A key that is being held.
    pvy_vec2 size;   // After a resize, in pixels.
} window_event;

#endif
