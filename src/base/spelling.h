// Guessing which known word a mistyped one was meant to be.
#ifndef BASE_SPELLING_H
#define BASE_SPELLING_H

#include "base/span.h"

// Start with only `typed` set, and offer each known word.
typedef struct word_guess {
    span typed;
    span best; // Empty unless a word was near enough.
    size_t distance;
} word_guess;

void guess_consider(word_guess *guess, span known);

#endif
