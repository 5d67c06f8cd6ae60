// Reading a regular file through a sliding window.
//
// The file is not memory-mapped: a file that shrinks during the read must give an error and not
// SIGBUS, and a large file must not count twice in memory.
#ifndef BASE_INPUT_H
#define BASE_INPUT_H

#include "base/beneath.h"
#include "base/file_set.h"
#include "base/progress.h"
#include "base/span.h"

#include <stddef.h>
#include <stdint.h>

typedef struct input {
    const char *at, *end; // The window's unread bytes. Readers advance `at` themselves.
    uint64_t size;        // Of the file when it was opened.
    uint64_t end_offset;  // Where in the file `end` is.
    char *buffer;
    size_t capacity;
    int descriptor;
    file_identity identity;
    read_progress *progress; // Or null.
    failure *why;            // Gets the cause when a read fails.
} input;

// Refuses anything but a regular file of at most 16 GiB. Needs no input_close after a failure.
bool input_open(input *file, const char *path, failure *why);

// As input_open, but through open_beneath.
bool input_open_beneath(input *file, const char *anchor, const char *path, failure *why);

// As input_open, for an open descriptor. Takes ownership of the descriptor, even on failure.
bool input_adopt(input *file, int descriptor, failure *why);

void input_close(input *file);

// Judges a file by its first bytes, before the rest is read.
typedef bool head_check(span head, uint64_t file_size, failure *why);

enum { CHECKED_HEAD_SIZE = 64 * 1024 };

static inline size_t input_available(const input *file) {
    return (size_t)(file->end - file->at);
}

static inline uint64_t input_offset(const input *file) {
    return file->end_offset - input_available(file);
}

static inline uint64_t input_remaining(const input *file) {
    return file->size - input_offset(file);
}

// Brings `wanted` bytes into the window, or all that remain if that is fewer. Pointers into the
// window go stale. False only if reading failed.
bool input_fill(input *file, size_t wanted);

// The same for a large stretch that is wanted whole, which several threads read.
bool input_fill_at_once(input *file, size_t wanted, int threads);

// Seeks forward to an offset in the file. Pointers into the window go stale.
void input_skip_to(input *file, uint64_t offset);

// Reads from anywhere and leaves the window alone, so several threads may call it at once, each
// with its own `why`.
bool input_read_at(const input *file, uint64_t offset, char *bytes, size_t size, failure *why);

// For a file that has not been read from: all its bytes, released with free. Null on failure.
char *input_read_rest(input *file);

// Consumes `count` bytes and returns them, valid until the next call. Null if the file ends first,
// which records no cause, or if reading failed.
static inline const char *input_take(input *file, size_t count) {
    if (input_available(file) < count &&
        (input_remaining(file) < count || !input_fill(file, count))) {
        return NULL;
    }
    file->at += count;
    return file->at - count;
}

#endif
