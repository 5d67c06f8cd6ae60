// How large the desktop wants things drawn.
#ifndef VIEWER_SDL_SCALE_H
#define VIEWER_SDL_SCALE_H

#include <SDL.h>

// Pixels for each unit of the window's own coordinates. It is above 1 only under Wayland.
double pixel_density(SDL_Window *handle);

// The pixels that stand for one on an ordinary display. It is at least 1.
double desktop_scale(SDL_Window *handle);

#endif
