// The standard streams.
#ifndef BASE_STREAMS_H
#define BASE_STREAMS_H

#include <fcntl.h>
#include <unistd.h>

// Call it first of all. A file that is opened while a standard stream is closed would take its
// number, and get all that is printed. What this puts there can be neither read nor written, as
// before.
static inline void reserve_standard_streams(void) {
    for (int number = STDIN_FILENO; number <= STDERR_FILENO; number++) {
        if (fcntl(number, F_GETFD) < 0) {
            open("/", O_PATH);
        }
    }
}

#endif
