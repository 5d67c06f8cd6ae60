#include "base/printable.h"

#include <locale.h>
#include <stdbool.h>
#include <string.h>
#include <wchar.h>

// C0 and C1 codes, line separators, and the marks that reorder text from right to left.
static bool is_control(wchar_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069) || code > 0x10ffff;
}

void make_printable(char *text) {
    // The programs stay in the C locale so that numbers print with a point. Borrow UTF-8 for this.
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    for (size_t left = strlen(text); left > 0;) {
        mbstate_t state = {0};
        wchar_t code = 0;
        size_t length = mbrtowc(&code, text, left, &state);
        if (length > left || is_control(code)) {
            *text = '?';
            length = 1;
        }
        text += length;
        left -= length;
    }
    uselocale(before);
    if (utf8) {
        freelocale(utf8);
    }
}
