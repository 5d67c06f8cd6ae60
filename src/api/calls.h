// What the library's calls share: errors, cancelling, and checks of their arguments.
#ifndef API_CALLS_H
#define API_CALLS_H

#include "base/color.h"
#include "base/progress.h"
#include "pivotry/render.h"

struct pvy_cancel_token {
    read_progress progress;
};

static inline read_progress *progress_of(pvy_cancel_token *token) {
    return token ? &token->progress : NULL;
}

// Fills in the error, which may be null, and returns false. `kind` gives way to a cause that is one
// of the others. The message begins with `subject`, unless that is null.
bool pass_on(const failure *why, pvy_error_kind kind, const char *subject, pvy_error *error);

static inline bool lack_memory(pvy_error *error) {
    return pass_on(&(failure){OUT_OF_MEMORY}, PVY_ERROR_MEMORY, NULL, error);
}

// The same, for a wrong argument.
#define REFUSE(error, ...) (refuse_argument((error), __VA_ARGS__), false)
void refuse_argument(pvy_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Turns 0 into the number of cores.
bool take_threads_option(int given, int *threads, pvy_error *error);

// It must be opaque, or all zero.
bool take_color_option(const uint8_t given[4], const char *name, rgba8 *color, pvy_error *error);

// It must be valid, and have a viewport that a picture can have.
bool check_picture_camera(const pvy_camera *camera, pvy_error *error);

#endif
