// From SDL's events to the viewer's. Only window.c uses this.
#ifndef VIEWER_SDL_TRANSLATE_H
#define VIEWER_SDL_TRANSLATE_H

#include "viewer/events.h"

#include <SDL.h>

// The input state as of the last event dequeued. SDL's own state is as of the last event enqueued.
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
