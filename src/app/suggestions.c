#include "app/suggestions.h"

#include "base/spelling.h"

#include <stdio.h>

static suggestion suggest(const char *prefix, const word_guess *guess) {
    suggestion hint = {""};
    if (!span_is_empty(guess->best)) {
        snprintf(hint.text, sizeof hint.text, "; did you mean %s%.*s?", prefix,
                 (int)span_length(guess->best), guess->best.start);
    }
    return hint;
}

suggestion suggest_option(const options *chosen, const char *typed) {
    word_guess guess = {.typed = {typed + strspn(typed, "-"), typed + strcspn(typed, "=")}};
    for (const option_entry *entry = option_table; entry->name; entry++) {
        if (!chosen->command_named || (entry->commands & chosen->command)) {
            guess_consider(&guess, span_of(entry->name));
        }
    }
    return suggest("--", &guess);
}

suggestion suggest_value(const option_entry *entry, const char *typed) {
    word_guess guess = {.typed = span_of(typed)};
    for (const option_word *known = entry->words; known && known->text; known++) {
        guess_consider(&guess, span_of(known->text));
    }
    return suggest("", &guess);
}

suggestion suggest_command(const char *typed) {
    word_guess guess = {.typed = span_of(typed)};
    for (const command_entry *entry = command_table; entry->name; entry++) {
        guess_consider(&guess, span_of(entry->name));
    }
    return suggest("", &guess);
}
