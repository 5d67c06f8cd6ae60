#include "viewer/window.h"

#include <SDL.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

#define USE_RENDER "`pivotry render FILE -o picture.png` needs neither a display nor OpenGL"

struct window {
    SDL_Window *handle;
    SDL_GLContext context;
    pvy_vec2 pointer;
    pthread_t signal_waiter;
    bool waits_for_signals;
};

static sigset_t quitting_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGHUP);
    return signals;
}

void window_catch_signals(void) {
    sigset_t signals = quitting_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

// SDL's own handler only sets a flag, which a loop that is asleep may not see until the next event.
static void *wait_for_signal(void *unused) {
    sigset_t signals = quitting_signals();
    int received = 0;
    sigwait(&signals, &received);
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    return unused;
}

static bool start_video(failure *why) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // Left to itself, SDL settles for a driver that shows nothing, and the viewer would wait for
    // ever.
    SDL_SetHint(SDL_HINT_VIDEODRIVER, getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11");
    return SDL_Init(SDL_INIT_VIDEO) == 0 ||
           FAIL(why, "there is no display to open a window on; " USE_RENDER);
}

window *window_open(const char *title, int width, int height, failure *why) {
    window *shown = calloc(1, sizeof *shown);
    if (!(shown ? start_video(why) : out_of_memory(why))) {
        free(shown);
        return NULL;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    shown->handle =
        SDL_CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    shown->context = shown->handle ? SDL_GL_CreateContext(shown->handle) : NULL;
    if (!shown->context) {
        record_failure(why, "the window needs OpenGL 3.3 (%s); " USE_RENDER, SDL_GetError());
        window_close(shown);
        return NULL;
    }
    SDL_GL_SetSwapInterval(1);
    SDL_StopTextInput();
    shown->waits_for_signals =
        pthread_create(&shown->signal_waiter, NULL, wait_for_signal, NULL) == 0;
    return shown;
}

void window_close(window *shown) {
    if (shown->waits_for_signals) {
        pthread_kill(shown->signal_waiter, SIGHUP);
        pthread_join(shown->signal_waiter, NULL);
    }
    if (shown->context) {
        SDL_GL_DeleteContext(shown->context);
    }
    if (shown->handle) {
        SDL_DestroyWindow(shown->handle);
    }
    SDL_Quit();
    free(shown);
}

pvy_vec2 window_size(const window *shown) {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(shown->handle, &width, &height);
    return pvy_xy(width, height);
}

// The pointer is at the centre of the pixel that it is over.
static pvy_vec2 move_pointer(window *shown, int x, int y) {
    int width = 1;
    SDL_GetWindowSize(shown->handle, &width, NULL);
    double density = window_size(shown).x / width;
    shown->pointer = pvy_xy((x + 0.5) * density, (y + 0.5) * density);
    return shown->pointer;
}

static bool translate(window *shown, const SDL_Event *raw, window_event *event) {
    *event = (window_event){.pixel = shown->pointer};
    switch (raw->type) {
    case SDL_QUIT:
        event->kind = EVENT_QUIT;
        return true;
    case SDL_WINDOWEVENT:
        event->kind = raw->window.event == SDL_WINDOWEVENT_EXPOSED ? EVENT_EXPOSE : EVENT_RESIZE;
        event->pixel = window_size(shown);
        return event->kind == EVENT_EXPOSE || raw->window.event == SDL_WINDOWEVENT_SIZE_CHANGED;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        event->kind = raw->type == SDL_MOUSEBUTTONDOWN ? EVENT_PRESS : EVENT_RELEASE;
        event->pixel = move_pointer(shown, raw->button.x, raw->button.y);
        event->button = (mouse_button)raw->button.button;
        return raw->button.button <= SDL_BUTTON_RIGHT;
    case SDL_MOUSEMOTION:
        event->kind = EVENT_MOTION;
        event->pixel = move_pointer(shown, raw->motion.x, raw->motion.y);
        return true;
    case SDL_MOUSEWHEEL:
        event->kind = EVENT_WHEEL;
        event->notches = (double)raw->wheel.preciseY;
        return true;
    case SDL_KEYDOWN:
        event->kind = EVENT_KEY;
        event->key = raw->key.keysym.sym;
        return true;
    default:
        return false;
    }
}

bool window_next_event(window *shown, bool wait, window_event *event) {
    SDL_Event raw;
    while (wait ? SDL_WaitEvent(&raw) : SDL_PollEvent(&raw)) {
        if (translate(shown, &raw, event)) {
            return true;
        }
    }
    return false;
}

void window_present(window *shown) {
    SDL_GL_SwapWindow(shown->handle);
}
