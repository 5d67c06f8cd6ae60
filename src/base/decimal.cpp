#include "base/decimal.h"

#include <fast_float/fast_float.h>

const char *parse_decimal(const char *start, const char *end, char mark, double *value) {
    if (end - start > 1 && start[0] == '+' && start[1] != '-') {
        start++;
    }
    const fast_float::parse_options options(fast_float::chars_format::general, mark);
    const auto result = fast_float::from_chars_advanced(start, end, *value, options);
    return result.ec == std::errc::invalid_argument ? nullptr : result.ptr;
}

__attribute__((flatten)) int parse_spaced_decimals(const char **at, const char *end, double *values,
                                                   int most) {
    int count = 0;
    for (const char *next = *at; count < most && next < end && *next == ' '; count++) {
        while (next < end && *next == ' ') {
            next++;
        }
        const auto result = fast_float::from_chars(next, end, values[count]);
        if (result.ec != std::errc()) {
            break;
        }
        *at = next = result.ptr;
    }
    return count;
}
