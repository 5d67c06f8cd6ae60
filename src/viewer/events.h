// What happens to the window, in terms that owe nothing to SDL.
#ifndef VIEWER_EVENTS_H
#define VIEWER_EVENTS_H

#include "base/text_list.h"
#include "pivotry/input.h"

typedef enum event_kind {
    EVENT_QUIT,
    EVENT_EXPOSE,
    EVENT_RESIZE,
    EVENT_LAYOUT, // The keyboard's.
    EVENT_INPUT,
    EVENT_GAMEPAD,
    EVENT_DROP,
    EVENT_WAKE // Another thread has news, or the wait is over.
} event_kind;

// A key's id is its lower-case character, where it has one; under a layout with no Latin letters,
// that of a US keyboard. The keypad's are those of the main keys.
enum {
    KEY_TAB = '\t',
    KEY_ENTER = '\r',
    KEY_ESCAPE = 27,
    KEY_LEFT = -1,
    KEY_RIGHT = -2,
    KEY_F11 = -3,
    KEY_F12 = -4,
    KEY_UP = -5,
    KEY_DOWN = -6,
    KEY_PAGE_UP = -7,
    KEY_PAGE_DOWN = -8
};

// Separated by spaces.
typedef struct key_names {
    char text[48];
} key_names;

// Each is from -1 to 1. The sticks are to the right and up.
typedef struct gamepad_axes {
    pvy_vec2 left, right;
    double triggers; // The right one less the left.
} gamepad_axes;

typedef struct window_event {
    event_kind kind;
    pvy_event input;       // Its time is set for every kind.
    bool repeated;         // A key that is being held, or the second press of a double click.
    pvy_vec2 size;         // After a resize, in pixels,
    double scale;          // and the pixels that stand for one on an ordinary display.
    int key_position;      // The character of the key in that place on a US keyboard, or 0.
    key_names flight_keys; // The layout's names for the keys in the places of W A S D Q E.
    gamepad_axes axes;
    const text_list *paths; // What was dropped.
} window_event;

#endif
