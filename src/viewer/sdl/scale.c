#include "viewer/sdl/scale.h"

#include <SDL_syswm.h>
#include <X11/Xlib.h>
#include <math.h>
#include <stdlib.h>

enum { BASE_DPI = 96, LARGEST_X11_SCALE = 4 };

double pixel_density(SDL_Window *handle) {
    int units = 1;
    int pixels = 1;
    SDL_GetWindowSize(handle, &units, NULL);
    SDL_GL_GetDrawableSize(handle, &pixels, NULL);
    return (double)pixels / units;
}

// X11 desktops publish their scale as Xft.dpi. SDL reads that only on a server with no RandR, and
// otherwise gives the monitor's physical density.
static double x11_dpi(SDL_Window *handle, Display *server) {
    const char *setting = XGetDefault(server, "Xft", "dpi");
    double chosen = setting ? strtod(setting, NULL) : 0;
    float physical = BASE_DPI;
    SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(handle), NULL, &physical, NULL);
    return chosen > 0 ? chosen : (double)physical;
}

double desktop_scale(SDL_Window *handle) {
    SDL_SysWMinfo system = {0};
    SDL_VERSION(&system.version);
    if (!SDL_GetWindowWMInfo(handle, &system) || system.subsystem != SDL_SYSWM_X11) {
        return fmax(pixel_density(handle), 1);
    }
    double quarters = round(4 * x11_dpi(handle, system.info.x11.display) / BASE_DPI);
    return fmax(fmin(quarters / 4, LARGEST_X11_SCALE), 1);
}
