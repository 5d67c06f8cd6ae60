#include "viewer/window.h"

#include "base/span.h"

#include <SDL.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

#define USE_RENDER "`pivotry render FILE -o picture.png` needs neither a display nor OpenGL"

struct window {
    SDL_Window *handle;
    SDL_GLContext context;
    // As of the latest event taken from the queue. SDL's own are as of the latest put into it.
    pvy_vec2 pointer;
    uint32_t modifiers;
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
    // With no display SDL settles for a driver that shows nothing, and the viewer would wait for
    // ever.
    SDL_SetHint(SDL_HINT_VIDEODRIVER, getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11");
    if (SDL_Init(SDL_INIT_VIDEO) == 0 &&
        !span_among(span_of(SDL_GetCurrentVideoDriver()), "offscreen dummy evdev")) {
        return true;
    }
    SDL_Quit();
    return FAIL(why, "there is no display to open a window on; " USE_RENDER);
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

double window_time(void) {
    return (double)SDL_GetTicks64() / 1000;
}

// An event's stamp has only the low 32 bits of the clock.
static double time_of(const SDL_Event *raw) {
    Uint64 now = SDL_GetTicks64();
    return (double)(now - (Uint32)((Uint32)now - raw->common.timestamp)) / 1000;
}

static uint32_t modifiers_of(Uint16 held) {
    return (held & KMOD_SHIFT ? PVY_SHIFT : 0) | (held & KMOD_CTRL ? PVY_CONTROL : 0) |
           (held & KMOD_ALT ? PVY_ALT : 0) | (held & KMOD_GUI ? PVY_SUPER : 0);
}

static bool translate_window_event(const window *shown, Uint8 change, window_event *event) {
    if (change == SDL_WINDOWEVENT_FOCUS_LOST) {
        event->input.kind = PVY_EVENT_FOCUS_LOST;
        return true;
    }
    event->kind = change == SDL_WINDOWEVENT_EXPOSED ? EVENT_EXPOSE : EVENT_RESIZE;
    event->size = window_size(shown);
    return change == SDL_WINDOWEVENT_EXPOSED || change == SDL_WINDOWEVENT_SIZE_CHANGED;
}

static bool translate(window *shown, const SDL_Event *raw, window_event *event) {
    static const pvy_source buttons[] = {[SDL_BUTTON_LEFT] = PVY_LEFT_BUTTON,
                                         [SDL_BUTTON_MIDDLE] = PVY_MIDDLE_BUTTON,
                                         [SDL_BUTTON_RIGHT] = PVY_RIGHT_BUTTON};
    *event = (window_event){.kind = EVENT_INPUT,
                            .input = pvy_make_event(PVY_EVENT_MOVE, time_of(raw), shown->pointer)};
    pvy_event *input = &event->input;
    input->modifiers = shown->modifiers;
    switch (raw->type) {
    case SDL_QUIT:
        event->kind = EVENT_QUIT;
        return true;
    case SDL_WINDOWEVENT:
        return translate_window_event(shown, raw->window.event, event);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        input->kind = raw->type == SDL_MOUSEBUTTONDOWN ? PVY_EVENT_PRESS : PVY_EVENT_RELEASE;
        input->pixel = move_pointer(shown, raw->button.x, raw->button.y);
        input->source =
            raw->button.button <= SDL_BUTTON_RIGHT ? buttons[raw->button.button] : PVY_SOURCE_NONE;
        return true;
    case SDL_MOUSEMOTION:
        input->pixel = move_pointer(shown, raw->motion.x, raw->motion.y);
        return true;
    case SDL_MOUSEWHEEL:
        input->kind = PVY_EVENT_WHEEL;
        input->delta = pvy_xy((double)raw->wheel.preciseX, (double)raw->wheel.preciseY);
        return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        input->kind = raw->type == SDL_KEYDOWN ? PVY_EVENT_KEY_DOWN : PVY_EVENT_KEY_UP;
        input->id = raw->key.keysym.sym;
        input->modifiers = shown->modifiers = modifiers_of(raw->key.keysym.mod);
        event->repeated = raw->key.repeat != 0;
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
