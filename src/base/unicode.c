#include "base/unicode.h"

#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <stdbool.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

// C0 and C1 codes, line separators, and the bidirectional formatting characters.
static bool is_control(wchar_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

// Gets one character's bytes, or with a length of 0 a byte that is not UTF-8.
typedef void character_edit(char *bytes, size_t length, wchar_t code);

// The programs stay in the C locale so that numbers print with a point, and borrow this one.
static locale_t utf8;

static void load_utf8(void) {
    utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

static void edit_characters(char *text, character_edit *edit) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_utf8);
    locale_t before = uselocale(utf8);
    for (size_t left = strlen(text); left > 0;) {
        mbstate_t state = {0};
        wchar_t code = 0;
        size_t length = mbrtowc(&code, text, left, &state);
        length = length > left || code > 0x10ffff ? 0 : length;
        edit(text, length, code);
        text += length ? length : 1;
        left -= length ? length : 1;
    }
    uselocale(before);
}

static void hide_invalid(char *bytes, size_t length, wchar_t code) {
    (void)code;
    if (length == 0) {
        *bytes = '?';
    }
}

static void hide_control(char *bytes, size_t length, wchar_t code) {
    hide_invalid(bytes, length, code);
    memset(bytes, '?', is_control(code) ? length : 0);
}

static void lower(char *bytes, size_t length, wchar_t code) {
    char lowered[MB_LEN_MAX];
    mbstate_t state = {0};
    if (length > 0 && wcrtomb(lowered, (wchar_t)towlower((wint_t)code), &state) == length) {
        memcpy(bytes, lowered, length);
    }
}

void make_printable(char *text) {
    edit_characters(text, hide_control);
}

void make_valid_utf8(char *text) {
    edit_characters(text, hide_invalid);
}

void make_lower_case(char *text) {
    edit_characters(text, lower);
}
