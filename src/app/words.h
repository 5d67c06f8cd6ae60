// The words that options take. Parsing, help, messages and completions all read these lists.
#ifndef APP_WORDS_H
#define APP_WORDS_H

#include "pivotry/vector.h"

#include <stdbool.h>

// A list ends with a null text. Where the word stands for a constant, that is its index.
typedef struct option_word {
    const char *text;
    pvy_vec3 value; // An axis, or a view's azimuth and elevation in degrees.
} option_word;

typedef enum named_view { FRONT, BACK, LEFT, RIGHT, TOP, BOTTOM, ISOMETRIC, BEST } named_view;

extern const option_word view_words[], axis_words[], section_words[], fit_words[], control_words[],
    orbit_words[], format_words[], background_words[], side_file_words[], output_words[];

// Its index, in either ASCII case, or -1.
int find_word_in(const option_word *words, const char *text);

// The nearest axis among `axis_words`.
const option_word *nearest_axis(pvy_vec3 direction);

typedef struct word_text {
    char text[256];
} word_text;

// "a b c", or with `as_prose` "a, b or c". The list may be null.
word_text join_words(const option_word *words, bool as_prose);

#endif
