#include "base/input.h"

#include "base/array.h"
#include "base/workers.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WINDOW_SIZE = 128 * 1024, LARGEST_READ = 16 << 20, MOST_GIBIBYTES = 16 };
enum { SHARE_SIZE = WORK_SIZE(4 << 20, 64) }; // Of a read, for one thread.

static bool check_status(const struct stat *status, failure *why) {
    if (S_ISDIR(status->st_mode)) {
        return FAIL(why, "is a folder, not a file");
    }
    if (!S_ISREG(status->st_mode)) {
        return FAIL(why, "is a pipe or a device, not a regular file");
    }
    if (status->st_size > (off_t)MOST_GIBIBYTES << 30) {
        return FAIL(why, "is larger than the limit of %d GiB", MOST_GIBIBYTES);
    }
    return true;
}

bool input_open(input *file, const char *path, failure *why) {
    return input_open_beneath(file, NULL, path, why);
}

bool input_open_beneath(input *file, const char *anchor, const char *path, failure *why) {
    // Check the file before opening it, since opening a device can have side effects. Check it
    // again afterwards, in case it was replaced.
    struct stat status;
    int descriptor = open_beneath(anchor, path, O_PATH);
    if (descriptor >= 0) {
        bool refused = fstat(descriptor, &status) == 0 && !check_status(&status, why);
        close(descriptor);
        if (refused) {
            return false;
        }
    }
    descriptor = open_beneath(anchor, path, O_RDONLY | O_NONBLOCK);
    return descriptor >= 0 ? input_adopt(file, descriptor, why) : FAIL(why, "%s", strerror(errno));
}

bool input_adopt(input *file, int descriptor, failure *why) {
    *file = (input){.descriptor = descriptor, .why = why};
    struct stat status;
    if (fstat(file->descriptor, &status) != 0) {
        record_failure(why, "%s", strerror(errno));
    } else if (check_status(&status, why)) {
        file->size = (uint64_t)status.st_size;
        file->identity = identify_file(&status);
        file->at = file->end = "";
        return true;
    }
    close(file->descriptor);
    return false;
}

void input_close(input *file) {
    close(file->descriptor);
    free(file->buffer);
}

// Moves the unread bytes to the start of a buffer that can hold `size`.
static bool slide_window(input *file, size_t size) {
    size_t kept = input_available(file);
    char *buffer = size > file->capacity ? allocate_large(size) : file->buffer;
    if (!buffer) {
        return out_of_memory(file->why);
    }
    memmove(buffer, file->at, kept);
    if (buffer != file->buffer) {
        free(file->buffer);
        file->buffer = buffer;
        file->capacity = size;
    }
    file->at = buffer;
    file->end = buffer + kept;
    return true;
}

static void note_progress(const input *file, uint64_t offset) {
    if (file->progress) {
        file->progress->thousandths = (int)(1000 * offset / file->size);
    }
}

bool input_read_at(const input *file, uint64_t offset, char *bytes, size_t size, failure *why) {
    for (size_t done = 0; done < size;) {
        note_progress(file, offset + done);
        if (!may_go_on(file->progress, why)) {
            return false;
        }
        size_t step = size - done < LARGEST_READ ? size - done : LARGEST_READ;
        ssize_t count = pread(file->descriptor, bytes + done, step, (off_t)(offset + done));
        if (count > 0) {
            done += (size_t)count;
        } else if (count == 0) {
            return FAIL(why, "the file shrank while it was being read");
        } else if (errno != EINTR) {
            return FAIL(why, "%s", strerror(errno));
        }
    }
    return true;
}

typedef struct shared_read {
    const input *file;
    char *bytes;
    size_t size;
    failure causes[MOST_WORKERS];
} shared_read;

static void read_share(void *context, size_t task, int worker) {
    shared_read *job = context;
    size_t start = task * SHARE_SIZE;
    input_read_at(job->file, job->file->end_offset + start, job->bytes + start,
                  job->size - start < SHARE_SIZE ? job->size - start : SHARE_SIZE,
                  &job->causes[worker]);
}

// Reads what follows the window.
static bool read_on(const input *file, char *bytes, size_t size, int threads) {
    if (threads <= 1 || size <= SHARE_SIZE) {
        return input_read_at(file, file->end_offset, bytes, size, file->why);
    }
    shared_read job = {.file = file, .bytes = bytes, .size = size};
    run_tasks(threads, (size + SHARE_SIZE - 1) / SHARE_SIZE, read_share, &job);
    return pass_on_first_cause(job.causes, MOST_WORKERS, file->why);
}

bool input_fill(input *file, size_t wanted) {
    return input_fill_at_once(file, wanted, 1);
}

bool input_fill_at_once(input *file, size_t wanted, int threads) {
    size_t size = wanted > WINDOW_SIZE ? wanted : WINDOW_SIZE;
    size = size < input_remaining(file) ? size : (size_t)input_remaining(file);
    size_t filled = input_available(file);
    if (filled >= wanted || filled >= size) {
        return true;
    }
    if (!slide_window(file, size) ||
        !read_on(file, file->buffer + filled, size - filled, threads)) {
        return false;
    }
    file->end += size - filled;
    file->end_offset += size - filled;
    return true;
}

void input_skip_to(input *file, uint64_t offset) {
    file->at = file->end - (offset < file->end_offset ? file->end_offset - offset : 0);
    file->end_offset = offset < file->end_offset ? file->end_offset : offset;
}

char *input_read_rest(input *file) {
    if (!input_fill(file, (size_t)file->size)) {
        return NULL;
    }
    char *bytes = file->buffer ? file->buffer : malloc(1);
    if (!bytes) {
        out_of_memory(file->why);
    }
    file->buffer = NULL;
    file->at = file->end = "";
    return bytes;
}
