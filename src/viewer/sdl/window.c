#include "viewer/sdl/window.h"

#include "base/span.h"
#include "viewer/sdl/gamepads.h"
#include "viewer/sdl/keyboard.h"
#include "viewer/sdl/scale.h"
#include "viewer/sdl/translate.h"

#include <SDL.h>
#include <X11/Xlib.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define USE_RENDER "`pivotry render FILE -o picture.png` needs neither a display nor OpenGL"

struct window {
    SDL_Window *handle;
    SDL_GLContext context;
    sdl_inputs inputs;
    pthread_t signal_waiter;
    bool waits_for_signals, has_presented;
};

// Other threads must not send events while SDL starts or stops.
static pthread_mutex_t waking_lock = PTHREAD_MUTEX_INITIALIZER;
static bool can_wake;

static void allow_waking(bool allowed) {
    pthread_mutex_lock(&waking_lock);
    can_wake = allowed;
    pthread_mutex_unlock(&waking_lock);
}

void window_wake(void) {
    pthread_mutex_lock(&waking_lock);
    if (can_wake) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
    }
    pthread_mutex_unlock(&waking_lock);
}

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

// Xlib's own handler calls exit, which can crash when two threads lose the server at once, as they
// do at a logout: one wakes the other through a second connection.
static int leave_closed_display(Display *server) {
    (void)server;
    report(NULL, "the display has closed");
    _exit(EXIT_FAILURE);
}

static bool start_video(failure *why) {
    XSetIOErrorHandler(leave_closed_display);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_DOUBLE_CLICK_RADIUS, "4");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // With no display SDL falls back to an offscreen driver, and the viewer would wait forever.
    // Wayland comes first because SDL's X11 driver knows no smooth scrolling.
    SDL_SetHint(SDL_HINT_VIDEODRIVER, getenv("WAYLAND_DISPLAY") ? "wayland,x11" : "x11");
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
    allow_waking(true);
    shown->waits_for_signals =
        pthread_create(&shown->signal_waiter, NULL, wait_for_signal, NULL) == 0;
    return shown;
}

void window_close(window *shown) {
    allow_waking(false);
    text_list_free(&shown->inputs.dropped);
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

double window_time(void) {
    return (double)SDL_GetTicks64() / 1000;
}

void window_count_in_pixels(window *shown) {
    double density = pixel_density(shown->handle);
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(shown->handle, &width, &height);
    if (density > 1) {
        SDL_SetWindowSize(shown->handle, (int)ceil(width / density), (int)ceil(height / density));
    }
}

window_event window_size_event(const window *shown) {
    return size_event(shown->handle);
}

window_event window_layout_event(void) {
    return layout_event();
}

void window_set_title(window *shown, const char *title) {
    SDL_SetWindowTitle(shown->handle, title);
}

void window_toggle_full_screen(window *shown) {
    bool full = (SDL_GetWindowFlags(shown->handle) & SDL_WINDOW_FULLSCREEN) != 0;
    SDL_SetWindowFullscreen(shown->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void window_copy_text(const char *text) {
    SDL_SetClipboardText(text);
}

bool window_next_event(window *shown, double timeout, window_event *event) {
    SDL_Event raw;
    int milliseconds = isinf(timeout) ? -1 : (int)ceil(1000 * timeout);
    if (milliseconds != 0 && shown->has_presented) {
        look_for_gamepads();
    }
    bool happened =
        (milliseconds ? SDL_WaitEventTimeout(&raw, milliseconds) : SDL_PollEvent(&raw)) != 0;
    if (!happened || !translate_event(shown->handle, &shown->inputs, &raw, event)) {
        *event = (window_event){.kind = EVENT_WAKE, .input = {.time = window_time()}};
    }
    return happened;
}

bool window_is_wanted(void) {
    static const Uint32 kinds[] = {SDL_QUIT,       SDL_KEYDOWN,    SDL_MOUSEBUTTONDOWN,
                                   SDL_MOUSEWHEEL, SDL_FINGERDOWN, SDL_CONTROLLERBUTTONDOWN,
                                   SDL_DROPFILE,   SDL_USEREVENT,  SDL_WINDOWEVENT};
    SDL_PumpEvents();
    bool wanted = false;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        wanted |= SDL_HasEvent(kinds[i]) == SDL_TRUE;
    }
    return wanted;
}

void window_present(window *shown) {
    SDL_GL_SwapWindow(shown->handle);
    shown->has_presented = true;
}
