// What happens to the window, in terms that owe nothing to SDL.
#ifndef VIEWER_EVENTS_H
#define VIEWER_EVENTS_H

#include "pivotry/vector.h"

typedef enum event_kind {
    EVENT_QUIT,
    EVENT_EXPOSE,
    EVENT_RESIZE,
    EVENT_PRESS,
    EVENT_RELEASE,
    EVENT_MOTION,
    EVENT_WHEEL,
    EVENT_KEY
} event_kind;

typedef enum mouse_button { BUTTON_NONE, BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT } mouse_button;

typedef struct window_event {
    event_kind kind;
    pvy_vec2 pixel; // Where the pointer is, or the new size.
    mouse_button button;
    double notches; // Forward.
    int key;        // A lower-case character.
} window_event;

#endif
