// Text to number, by fast_float: exact, fast, and independent of the locale.
#ifndef BASE_DECIMAL_H
#define BASE_DECIMAL_H

#ifdef __cplusplus
extern "C" {
#endif

// Reads the number that the text begins with, whose decimal mark is `mark`. Returns the first byte
// after it, or null if there is no number.
const char *parse_decimal(const char *start, const char *end, char mark, double *value);

// Reads up to `most` numbers with decimal points, each after at least one space. Moves `at` past
// them and returns how many there were.
int parse_spaced_decimals(const char **at, const char *end, double *values, int most);

#ifdef __cplusplus
}
#endif

#endif
