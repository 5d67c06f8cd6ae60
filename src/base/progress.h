// Watching a load from another thread, and stopping a load or a picture.
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include "base/failure.h"

#include <stdatomic.h>

typedef struct read_progress {
    atomic_int thousandths;
    atomic_bool cancelled;
} read_progress;

#define CANCELLED "the work was cancelled"

// For both of these, `progress` may be null.
static inline bool is_cancelled(const read_progress *progress) {
    return progress && progress->cancelled;
}

static inline bool may_go_on(const read_progress *progress, failure *why) {
    return !is_cancelled(progress) || FAIL(why, CANCELLED);
}

#endif
