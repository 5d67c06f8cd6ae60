#include "base/failure.h"

#include "base/unicode.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void record_failure(failure *why, const char *format, ...) {
    if (has_failed(why)) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why->message, sizeof why->message, format, arguments);
    va_end(arguments);
}

bool cause_is(const failure *why, const char *words) {
    size_t length = strlen(why->message);
    return length >= strlen(words) && strcmp(why->message + length - strlen(words), words) == 0;
}

bool pass_on_first_cause(const failure *causes, int count, failure *why) {
    for (const failure *cause = causes; cause < causes + count; cause++) {
        if (has_failed(cause)) {
            return FAIL(why, "%s", cause->message);
        }
    }
    return true;
}

void report(const char *subject, const char *format, ...) {
    char line[PATH_MAX + 1024];
    int length = subject ? snprintf(line, sizeof line, "%.*s: ", PATH_MAX, subject) : 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + length, sizeof line - (size_t)length, format, arguments);
    va_end(arguments);
    make_printable(line);
    fprintf(stderr, "pivotry: %s\n", line);
}
