// Why something failed, in words for the user.
#ifndef BASE_FAILURE_H
#define BASE_FAILURE_H

#include <stdbool.h>

// The cause, without the file's name. It starts empty: `failure why = {0};`.
typedef struct failure {
    char message[512];
} failure;

// Records a cause, unless there is one already: the first is the root cause, and later ones only
// mislead. A read error, say, also looks like the end of the file to the parser above it.
void record_failure(failure *why, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Records a cause and evaluates to false, for `return FAIL(why, ...)`.
#define FAIL(why, ...) (record_failure((why), __VA_ARGS__), false)

#define OUT_OF_MEMORY "out of memory"

static inline bool out_of_memory(failure *why) {
    return FAIL(why, OUT_OF_MEMORY);
}

// Whether the cause ends in these words. Each step that it passes through may put its own first.
bool cause_is(const failure *why, const char *words);

static inline bool has_failed(const failure *why) {
    return why->message[0] != '\0';
}

// For work that was shared among threads, each with its own failure. False if any has a cause.
bool pass_on_first_cause(const failure *causes, int count, failure *why);

// Prints "pivotry: SUBJECT: MESSAGE" on standard error, as one line that is safe for a terminal.
// `subject` may be null.
void report(const char *subject, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
