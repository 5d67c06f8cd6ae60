// From one of SDL's virtual gamepads to the viewer's events.
#include "support/testing.h"
#include "viewer/sdl/gamepads.h"
#include "viewer/sdl/translate.h"

// The last event of interest among those that are waiting.
static window_event last_event(void) {
    window_event last = {.kind = EVENT_WAKE};
    sdl_inputs inputs = {0};
    look_for_gamepads();
    for (SDL_Event raw; SDL_PollEvent(&raw);) {
        window_event event;
        last = translate_event(NULL, &inputs, &raw, &event) ? event : last;
    }
    return last;
}

TEST(a_gamepad_is_heard_from_plugging_in_to_unplugging) {
    last_event();
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    assert_true(index >= 0);
    last_event();
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    assert_non_null(pad);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    window_event event = last_event();
    assert_int_equal(event.kind, EVENT_GAMEPAD);
    assert_near(event.axes.left.y, 1, 1e-3);
    assert_near(event.axes.triggers, 1, 1e-3);

    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    event = last_event();
    assert_true(event.input.kind == PVY_EVENT_KEY_DOWN && event.input.id == 'f');

    SDL_JoystickDetachVirtual(index);
    event = last_event();
    assert_true(event.kind == EVENT_GAMEPAD && event.axes.left.y == 0 && event.axes.triggers == 0);
    SDL_Quit();
}

RUN_TESTS(CASE(a_gamepad_is_heard_from_plugging_in_to_unplugging))
