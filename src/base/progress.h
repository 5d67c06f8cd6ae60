// Watching a load from another thread, and stopping it.
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include "base/failure.h"

#include <stdatomic.h>

typedef struct read_progress {
    atomic_int thousandths;
    atomic_bool cancelled;
} read_progress;

// False once the load has been cancelled. `progress` may be null.
static inline bool may_go_on(const read_progress *progress, failure *why) {
    return !progress || !progress->cancelled || FAIL(why, "reading was cancelled");
}

#endif
