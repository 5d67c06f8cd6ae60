#include "viewer/sdl/translate.h"

#include "viewer/sdl/gamepads.h"
#include "viewer/sdl/keyboard.h"
#include "viewer/sdl/scale.h"

enum { PIXELS_PER_NOTCH = 40 };

static pvy_vec2 size_in_pixels(SDL_Window *handle) {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(handle, &width, &height);
    return pvy_xy(width, height);
}

window_event size_event(SDL_Window *handle) {
    return (window_event){
        .kind = EVENT_RESIZE, .size = size_in_pixels(handle), .scale = desktop_scale(handle)};
}

// An event's timestamp has only the low 32 bits of the clock.
static double time_of(const SDL_Event *raw) {
    Uint64 now = SDL_GetTicks64();
    return (double)(now - (Uint32)((Uint32)now - raw->common.timestamp)) / 1000;
}

static uint32_t modifiers_of(Uint16 held) {
    return (held & KMOD_SHIFT ? PVY_SHIFT : 0) | (held & KMOD_CTRL ? PVY_CONTROL : 0) |
           (held & KMOD_ALT ? PVY_ALT : 0) | (held & KMOD_GUI ? PVY_SUPER : 0);
}

static bool translate_window_event(SDL_Window *handle, Uint8 change, window_event *event) {
    if (change == SDL_WINDOWEVENT_FOCUS_LOST) {
        event->input.kind = PVY_EVENT_FOCUS_LOST;
        return true;
    }
    double time = event->input.time;
    *event = size_event(handle);
    event->input.time = time;
    event->kind = change == SDL_WINDOWEVENT_EXPOSED ? EVENT_EXPOSE : EVENT_RESIZE;
    return change == SDL_WINDOWEVENT_EXPOSED || change == SDL_WINDOWEVENT_SIZE_CHANGED ||
           change == SDL_WINDOWEVENT_DISPLAY_CHANGED;
}

// The pointer is at the centre of the pixel that it is over. SDL sends the same event for wheels
// and trackpads, so a trackpad is detected by fractional or horizontal scrolling.
static void translate_mouse(SDL_Window *handle, sdl_inputs *inputs, const SDL_Event *raw,
                            window_event *event) {
    static const pvy_source buttons[] = {[SDL_BUTTON_LEFT] = PVY_LEFT_BUTTON,
                                         [SDL_BUTTON_MIDDLE] = PVY_MIDDLE_BUTTON,
                                         [SDL_BUTTON_RIGHT] = PVY_RIGHT_BUTTON};
    pvy_event *input = &event->input;
    double density = pixel_density(handle);
    if (raw->type == SDL_MOUSEWHEEL) {
        pvy_vec2 notches = {(double)raw->wheel.preciseX, (double)raw->wheel.preciseY};
        bool trackpad = notches.x != 0 || notches.y != round(notches.y);
        input->kind = trackpad ? PVY_EVENT_SCROLL : PVY_EVENT_WHEEL;
        input->delta =
            trackpad ? pvy_xy(notches.x * PIXELS_PER_NOTCH, notches.y * PIXELS_PER_NOTCH) : notches;
    } else if (raw->type == SDL_MOUSEMOTION) {
        input->pixel = pvy_xy((raw->motion.x + 0.5) * density, (raw->motion.y + 0.5) * density);
    } else {
        input->kind = raw->type == SDL_MOUSEBUTTONDOWN ? PVY_EVENT_PRESS : PVY_EVENT_RELEASE;
        input->pixel = pvy_xy((raw->button.x + 0.5) * density, (raw->button.y + 0.5) * density);
        input->source =
            raw->button.button <= SDL_BUTTON_RIGHT ? buttons[raw->button.button] : PVY_SOURCE_NONE;
        event->repeated = raw->button.clicks == 2;
    }
    inputs->pointer = input->pixel;
}

// False for touches on a trackpad, whose coordinates are not screen positions.
static bool translate_finger(SDL_Window *handle, const SDL_TouchFingerEvent *finger,
                             pvy_event *input) {
    pvy_vec2 size = size_in_pixels(handle);
    input->kind = finger->type == SDL_FINGERDOWN ? PVY_EVENT_TOUCH_DOWN : PVY_EVENT_TOUCH_MOVE;
    input->kind = finger->type == SDL_FINGERUP ? PVY_EVENT_TOUCH_UP : input->kind;
    input->id = finger->fingerId;
    input->pixel = pvy_xy((double)finger->x * size.x, (double)finger->y * size.y);
    return SDL_GetTouchDeviceType(finger->touchId) <= SDL_TOUCH_DEVICE_DIRECT;
}

static bool translate_drop(sdl_inputs *inputs, const SDL_DropEvent *drop, window_event *event) {
    if (drop->type == SDL_DROPBEGIN) {
        text_list_free(&inputs->dropped);
    } else if (drop->type == SDL_DROPFILE) {
        text_list_add(&inputs->dropped, span_of(drop->file));
    }
    SDL_free(drop->file);
    event->kind = EVENT_DROP;
    event->paths = &inputs->dropped;
    return drop->type == SDL_DROPCOMPLETE && inputs->dropped.count > 0;
}

bool translate_event(SDL_Window *handle, sdl_inputs *inputs, const SDL_Event *raw,
                     window_event *event) {
    *event = (window_event){.kind = EVENT_INPUT,
                            .input = pvy_make_event(PVY_EVENT_MOVE, time_of(raw), inputs->pointer)};
    pvy_event *input = &event->input;
    input->modifiers = inputs->modifiers;
    switch (raw->type) {
    case SDL_QUIT:
        event->kind = EVENT_QUIT;
        return true;
    case SDL_WINDOWEVENT:
        return translate_window_event(handle, raw->window.event, event);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
    case SDL_MOUSEMOTION:
    case SDL_MOUSEWHEEL:
        translate_mouse(handle, inputs, raw, event);
        return true;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        return translate_finger(handle, &raw->tfinger, input);
    case SDL_DROPBEGIN:
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
    case SDL_DROPCOMPLETE:
        return translate_drop(inputs, &raw->drop, event);
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
    case SDL_CONTROLLERAXISMOTION:
    case SDL_CONTROLLERBUTTONDOWN:
        return translate_gamepad(raw, event);
    case SDL_KEYMAPCHANGED:
        *event = layout_event();
        event->input.time = time_of(raw);
        return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        input->kind = raw->type == SDL_KEYDOWN ? PVY_EVENT_KEY_DOWN : PVY_EVENT_KEY_UP;
        input->modifiers = inputs->modifiers = modifiers_of(raw->key.keysym.mod);
        input->id = key_id(raw->key.keysym);
        event->key_position = key_position(raw->key.keysym.scancode);
        event->repeated = raw->key.repeat != 0;
        return true;
    default:
        return false;
    }
}
