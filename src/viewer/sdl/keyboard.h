// From SDL's keys to the viewer's, under any keyboard layout.
#ifndef VIEWER_SDL_KEYBOARD_H
#define VIEWER_SDL_KEYBOARD_H

#include "viewer/events.h"

#include <SDL.h>

// The id that commands go by: the key's character under a Latin layout, and its position under any
// other. The digits' row always gives digits.
int key_id(SDL_Keysym key);

// The character that the key in this place has on a US keyboard, or 0 if it has none.
int key_position(SDL_Scancode code);

// An EVENT_LAYOUT for the layout in use.
window_event layout_event(void);

#endif
