// A string view into a buffer that it does not own, and the parsing of words and numbers from it.
#ifndef BASE_SPAN_H
#define BASE_SPAN_H

#include "base/decimal.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

typedef struct span {
    const char *start, *end;
} span;

// For printf's "%.*s". A message quotes only the start of a long span.
#define SPAN_QUOTE(text) (span_length(text) < 60 ? (int)span_length(text) : 60), (text).start

static inline span span_of(const char *text) {
    return (span){text, text + strlen(text)};
}

static inline size_t span_length(span text) {
    return (size_t)(text.end - text.start);
}

static inline bool span_is_empty(span text) {
    return text.start == text.end;
}

// Control codes count too, for the NUL padding and the Ctrl+Z that some programs end a file with.
static inline bool is_blank(char byte) {
    return (unsigned char)byte <= ' ';
}

static inline void skip_blanks(span *text) {
    while (text->start < text->end && is_blank(*text->start)) {
        text->start++;
    }
}

static inline span span_trimmed(span text) {
    skip_blanks(&text);
    while (text.start < text.end && is_blank(text.end[-1])) {
        text.end--;
    }
    return text;
}

// The text without a pair of double quotes around it.
static inline span span_unquoted(span text) {
    bool quoted = span_length(text) >= 2 && text.start[0] == '"' && text.end[-1] == '"';
    return quoted ? (span){text.start + 1, text.end - 1} : text;
}

// Takes the next word off the front of the text. Empty if there is none.
static inline span take_word(span *text) {
    skip_blanks(text);
    span word = {text->start, text->start};
    while (word.end < text->end && !is_blank(*word.end)) {
        word.end++;
    }
    text->start = word.end;
    return word;
}

static inline span peek_word(span text) {
    return take_word(&text);
}

// Whether the text begins with `lower_case`, in either ASCII case.
static inline bool span_begins(span text, const char *lower_case) {
    size_t length = strlen(lower_case);
    if (span_length(text) < length) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        char byte = text.start[i];
        if ((byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte) != lower_case[i]) {
            return false;
        }
    }
    return true;
}

static inline bool span_is(span text, const char *lower_case) {
    return span_length(text) == strlen(lower_case) && span_begins(text, lower_case);
}

static inline bool span_has(span text, const char *part) {
    return memmem(text.start, span_length(text), part, strlen(part)) != NULL;
}

// Whether two texts are the same but for ASCII case.
static inline bool span_same(span a, span b) {
    return span_length(a) == span_length(b) && strncasecmp(a.start, b.start, span_length(a)) == 0;
}

// The word's index, from 0, in a list of words separated by spaces, in either ASCII case. -1 if it
// is absent.
static inline int span_place_among(span word, const char *list) {
    span rest = span_of(list);
    for (int place = 0; !span_is_empty(rest); place++) {
        if (span_same(word, take_word(&rest))) {
            return place;
        }
    }
    return -1;
}

static inline bool span_among(span word, const char *list) {
    return span_place_among(word, list) >= 0;
}

// Visual C wrote NaN and infinity as "-1.#IND00", "1.#QNAN0" and "1.#INF00". `mark` is at the "#".
static inline const char *skip_visual_c_non_number(const char *mark, const char *end,
                                                   double *value) {
    span rest = {mark, end};
    if (mark[-1] != '.' ||
        !(span_begins(rest, "#in") || span_begins(rest, "#qn") || span_begins(rest, "#sn"))) {
        return mark;
    }
    *value = (double)NAN;
    return take_word(&rest).end;
}

// Takes the next word if all of it is a number, and otherwise leaves it. Words are separated by
// blanks, so a comma inside one can only be a decimal comma.
static inline bool take_number(span *text, double *value) {
    skip_blanks(text);
    const char *after = parse_decimal(text->start, text->end, '.', value);
    const char *stop = after ? after : text->start;
    if (stop < text->end && *stop == ',') {
        after = parse_decimal(text->start, text->end, ',', value);
    }
    if (after && after < text->end && *after == '#') {
        after = skip_visual_c_non_number(after, text->end, value);
    }
    if (!after || (after < text->end && !is_blank(*after))) {
        return false;
    }
    text->start = after;
    return true;
}

static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

// For text that ends in a zero byte: steps over digits, and tells whether there were one to nine.
static inline bool take_short_index(const char **at, uint32_t *index) {
    const char *start = *at;
    const char *end = start;
    uint32_t number = 0;
    for (; is_digit(*end); end++) {
        number = 10 * number + (uint32_t)(*end - '0');
    }
    *index = number;
    *at = end;
    return end > start && end - start <= 9;
}

// Takes up to `most` numbers and returns how many there were.
static inline int take_numbers(span *text, double *values, int most) {
    int count = 0;
    while (count < most && take_number(text, &values[count])) {
        count++;
    }
    return count;
}

#endif
