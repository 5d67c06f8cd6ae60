// From SDL's events to the viewer's. Only window.c uses this.
#ifndef VIEWER_SDL_TRANSLATE_H
#define VIEWER_SDL_TRANSLATE_H

#include "viewer/events.h"

#include <SDL.h>

// As of the latest event taken from the queue. SDL's own are as of the latest put into it.
typedef struct sdl_inputs {
    pvy_vec2 pointer;
    uint32_t modifiers;
    text_list dropped;
} sdl_inputs;

window_event size_event(SDL_Window *handle);

// False for an event that is of no interest.
bool translate_event(SDL_Window *handle, sdl_inputs *inputs, const SDL_Event *raw,
                     window_event *event);

#endif
