#include "base/spelling.h"

#include <ctype.h>

enum { LONGEST_WORD = 31 };

static size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// The fewest letters to add, drop, change or swap with a neighbour.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {0};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = lesser(lesser(cost[i - 1][j], cost[i][j - 1]) + 1,
                                cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                cost[i][j] = lesser(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a_length][b_length];
}

// One slip in three letters is near enough. So is a word that is cut short or runs on.
void guess_consider(word_guess *guess, span known) {
    size_t typed_length = span_length(guess->typed);
    size_t known_length = span_length(known);
    if (typed_length > LONGEST_WORD || known_length > LONGEST_WORD) {
        return;
    }
    size_t distance = edit_distance(guess->typed.start, typed_length, known.start, known_length);
    size_t shared = lesser(typed_length, known_length);
    bool begins_alike =
        shared >= 3 && edit_distance(guess->typed.start, shared, known.start, shared) == 0;
    if ((distance <= (typed_length + 1) / 3 || begins_alike) &&
        (span_is_empty(guess->best) || distance < guess->distance)) {
        guess->best = known;
        guess->distance = distance;
    }
}
