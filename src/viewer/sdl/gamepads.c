#include "viewer/sdl/gamepads.h"

#include "base/array.h"

// While SDL updates joysticks by itself, it wakes to poll them even if there are none.
static void poll_only_when_plugged_in(void) {
    bool plugged_in = false;
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        plugged_in |= SDL_IsGameController(i) == SDL_TRUE;
    }
    SDL_SetHint(SDL_HINT_AUTO_UPDATE_JOYSTICKS, plugged_in ? "1" : "0");
}

// The viewer works without gamepads, so a failure is not reported.
void look_for_gamepads(void) {
    static bool tried;
    if (!tried && SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) {
        poll_only_when_plugged_in();
    }
    tried = true;
    SDL_JoystickUpdate();
}

static bool translate_button(Uint8 button, window_event *event) {
    static const struct {
        SDL_GameControllerButton button;
        int key;
        uint32_t modifiers;
    } keys[] = {{SDL_CONTROLLER_BUTTON_A, 'f', 0},
                {SDL_CONTROLLER_BUTTON_B, '9', 0},
                {SDL_CONTROLLER_BUTTON_X, KEY_TAB, 0},
                {SDL_CONTROLLER_BUTTON_Y, '5', 0},
                {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, KEY_LEFT, 0},
                {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, KEY_RIGHT, 0},
                {SDL_CONTROLLER_BUTTON_DPAD_DOWN, '1', 0},
                {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, '3', 0},
                {SDL_CONTROLLER_BUTTON_DPAD_LEFT, '3', PVY_CONTROL},
                {SDL_CONTROLLER_BUTTON_DPAD_UP, '7', 0}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].button == button) {
            event->input.kind = PVY_EVENT_KEY_DOWN;
            event->input.id = keys[i].key;
            event->input.modifiers = keys[i].modifiers;
            return true;
        }
    }
    return false;
}

static double read_axis(SDL_GameController *pad, SDL_GameControllerAxis axis) {
    return pad ? SDL_GameControllerGetAxis(pad, axis) / (double)SDL_JOYSTICK_AXIS_MAX : 0;
}

// SDL's Y axis points down. With no gamepad, every axis is 0.
static gamepad_axes read_axes(SDL_GameController *pad) {
    return (gamepad_axes){
        {read_axis(pad, SDL_CONTROLLER_AXIS_LEFTX), -read_axis(pad, SDL_CONTROLLER_AXIS_LEFTY)},
        {read_axis(pad, SDL_CONTROLLER_AXIS_RIGHTX), -read_axis(pad, SDL_CONTROLLER_AXIS_RIGHTY)},
        read_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) -
            read_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT)};
}

bool translate_gamepad(const SDL_Event *raw, window_event *event) {
    if (raw->type == SDL_CONTROLLERBUTTONDOWN) {
        return translate_button(raw->cbutton.button, event);
    }
    SDL_GameController *moved = NULL;
    if (raw->type == SDL_CONTROLLERAXISMOTION) {
        moved = SDL_GameControllerFromInstanceID(raw->caxis.which);
    } else if (raw->type == SDL_CONTROLLERDEVICEADDED) {
        SDL_GameControllerOpen(raw->cdevice.which);
        poll_only_when_plugged_in();
    } else {
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(raw->cdevice.which));
        poll_only_when_plugged_in();
    }
    event->kind = EVENT_GAMEPAD;
    event->axes = read_axes(moved);
    return true;
}
