#include "viewer/sdl/keyboard.h"

#include <stdio.h>

int key_position(SDL_Scancode code) {
    static const char letters_and_digits[] = "abcdefghijklmnopqrstuvwxyz1234567890";
    static const char punctuation[] = "-=[]\\#;'`,./";
    if (code >= SDL_SCANCODE_A && code <= SDL_SCANCODE_0) {
        return letters_and_digits[code - SDL_SCANCODE_A];
    }
    bool is_punctuation = code >= SDL_SCANCODE_MINUS && code <= SDL_SCANCODE_SLASH;
    return is_punctuation ? punctuation[code - SDL_SCANCODE_MINUS] : 0;
}

// It is asked of the whole layout, since others have some ASCII too: Hebrew's Q key gives "/".
static bool layout_is_latin(void) {
    return SDL_GetScancodeFromKey(SDLK_a) != SDL_SCANCODE_UNKNOWN;
}

static int unshifted_character(SDL_Scancode code, SDL_Keycode character) {
    int position = key_position(code);
    bool is_digit = position >= '0' && position <= '9';
    return position && (is_digit || !layout_is_latin()) ? position : character;
}

// SDL names a key by its unshifted character. These are what Shift makes of it on common layouts.
static int shifted_character(SDL_Scancode code, int character) {
    enum { SHARP_S = 0xdf };
    if (character == '/' || character == ',' || character == '\'' || character == SHARP_S) {
        return '?';
    }
    if (character == ';' && code == SDL_SCANCODE_COMMA) { // AZERTY.
        return '.';
    }
    return character == '=' ? '+' : character;
}

int key_id(SDL_Keysym key) {
    static const SDL_Keycode renamed[][2] = {
        {SDLK_LEFT, KEY_LEFT}, {SDLK_RIGHT, KEY_RIGHT},    {SDLK_UP, KEY_UP},
        {SDLK_DOWN, KEY_DOWN}, {SDLK_PAGEUP, KEY_PAGE_UP}, {SDLK_PAGEDOWN, KEY_PAGE_DOWN},
        {SDLK_F11, KEY_F11},   {SDLK_F12, KEY_F12},        {SDLK_KP_ENTER, KEY_ENTER},
        {SDLK_KP_0, '0'},      {SDLK_KP_PLUS, '+'},        {SDLK_KP_MINUS, '-'}};
    for (size_t i = 0; i < COUNT_OF(renamed); i++) {
        if (key.sym == renamed[i][0]) {
            return renamed[i][1];
        }
    }
    if (key.sym >= SDLK_KP_1 && key.sym <= SDLK_KP_9) {
        return '1' + (key.sym - SDLK_KP_1);
    }
    int character = unshifted_character(key.scancode, key.sym);
    return key.mod & KMOD_SHIFT ? shifted_character(key.scancode, character) : character;
}

window_event layout_event(void) {
    static const SDL_Scancode codes[] = {SDL_SCANCODE_W, SDL_SCANCODE_A, SDL_SCANCODE_S,
                                         SDL_SCANCODE_D, SDL_SCANCODE_Q, SDL_SCANCODE_E};
    window_event event = {.kind = EVENT_LAYOUT};
    char *text = event.flight_keys.text;
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        int character = unshifted_character(codes[i], SDL_GetKeyFromScancode(codes[i]));
        size_t length = strlen(text);
        snprintf(text + length, sizeof event.flight_keys.text - length, "%s%s", i > 0 ? " " : "",
                 SDL_GetKeyName(character));
    }
    return event;
}
