// Keyboard layouts, in the real window.
#include "support/desktop.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"
#include "viewer/sdl/keyboard.h"

// X11's codes for places on the keyboard, named as on a US one. xdotool takes them as they are.
#define AT_1 "10"
#define AT_W "25"
#define AT_U "30"
#define AT_F "41"
#define AT_Z "52"

static void open_with_layout(const char *layout) {
    write_text("box.obj", BOX_OBJ);
    start_desktop();
    // The server takes its layout from the last keyboard used, which must be xdotool's by then.
    assert_int_equal(run_shell("xdotool key shift && setxkbmap %s", layout)->status, 0);
    open_viewer("box.obj");
    drive("mousemove 9 9");
}

static pvy_camera camera_after(const char *layout, const char *steps) {
    open_with_layout(layout);
    drive("%s", steps);
    return close_viewer();
}

TEST(a_layout_without_latin_letters_goes_by_position) {
    assert_point(camera_after("ru", "key " AT_U).world_up, pvy_xyz(0, 0, 1), 0);
}

TEST(a_latin_layout_goes_by_character) {
    assert_point(camera_after("us -variant dvorak", "key " AT_F).world_up, pvy_xyz(0, 0, 1), 0);
}

static double flown_forward(const char *key) {
    open_with_layout("fr");
    drive("key " AT_1);
    drive("key Tab");
    drive("keydown %s sleep 0.3 keyup %s", key, key);
    pvy_camera after = close_viewer();
    assert_point(pvy_forward(&after), pvy_xyz(0, 0, -1), 1e-9);
    run_pivotry(0, "fit box.obj --view front --json --size 640x480 >front.json");
    return load_camera("front.json").eye.z - after.eye.z;
}

TEST(azerty_has_digits_without_shift_and_flies_by_position) {
    assert_true(flown_forward(AT_W) > 0.1);
    assert_near(flown_forward(AT_Z), 0, 1e-6);
}

static void assert_flight_keys(const char *layout, const char *names) {
    start_desktop();
    assert_int_equal(run_shell("setxkbmap %s", layout)->status, 0);
    assert_int_equal(SDL_VideoInit("x11"), 0);
    window_event event = layout_event();
    SDL_VideoQuit();
    assert_string_equal(event.flight_keys.text, names);
}

TEST(the_flight_keys_have_the_layouts_names) {
    assert_flight_keys("fr", "Z Q S D A E");
    assert_flight_keys("il", "W A S D Q E");
}

static bool flight_notice_differs(const picture *before) {
    enum { NOTICE_HEIGHT = 44 };
    picture now = take_screenshot();
    bool differs = memcmp(now.pixels, before->pixels, sizeof(rgba8) * SCREEN_WIDTH * NOTICE_HEIGHT);
    free(now.pixels);
    return differs;
}

TEST(the_flight_notice_follows_a_change_of_layout) {
    open_with_layout("fr");
    drive("key Tab");
    picture azerty = take_screenshot();
    run_shell("setxkbmap us");
    drive("key shift");
    assert_true(flight_notice_differs(&azerty));
    free(azerty.pixels);
    close_viewer();
}

static int id_of(SDL_Scancode code) {
    return key_id((SDL_Keysym){.scancode = code, .sym = SDL_SCANCODE_TO_KEYCODE(code)});
}

TEST(the_keypad_and_the_page_keys_have_ids) {
    assert_int_equal(id_of(SDL_SCANCODE_KP_PLUS), '+');
    assert_int_equal(id_of(SDL_SCANCODE_KP_MINUS), '-');
    assert_int_equal(id_of(SDL_SCANCODE_PAGEUP), KEY_PAGE_UP);
    assert_int_equal(id_of(SDL_SCANCODE_PAGEDOWN), KEY_PAGE_DOWN);
}

// SDL starts libdbus, which keeps memory until the process ends, and the sanitizer would call that
// a leak. NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:libdbus-1";
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

RUN_TESTS(CASE(a_layout_without_latin_letters_goes_by_position),
          CASE(a_latin_layout_goes_by_character),
          CASE(azerty_has_digits_without_shift_and_flies_by_position),
          CASE(the_flight_notice_follows_a_change_of_layout),
          CASE(the_flight_keys_have_the_layouts_names), CASE(the_keypad_and_the_page_keys_have_ids))
