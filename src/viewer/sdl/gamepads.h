// SDL's game controllers. Only window.c and translate.c use this.
#ifndef VIEWER_SDL_GAMEPADS_H
#define VIEWER_SDL_GAMEPADS_H

#include "viewer/events.h"

#include <SDL.h>

// Looks for a gamepad that has been plugged in. The first call can take a while, so make it once
// something is on the screen.
void look_for_gamepads(void);

// For an SDL_CONTROLLER event. False for an event of no interest.
bool translate_gamepad(const SDL_Event *raw, window_event *event);

#endif
