// A batch's files. They wait in a temporary file, so that memory does not grow with their number.
#ifndef CLI_BATCH_QUEUE_H
#define CLI_BATCH_QUEUE_H

#include "app/options.h"

#include <limits.h>
#include <stdio.h>

typedef struct queued_file {
    uint64_t hash; // Of the name, and the same on every machine.
    size_t name_start;
    char path[PATH_MAX + 1]; // One that is too long is cut to one that is still too long.
} queued_file;

static inline const char *queued_name(const queued_file *file) {
    return file->path + file->name_start;
}

typedef struct file_queue {
    FILE *spool;
    const batch_request *request;
    size_t count; // Of this shard's files.
} file_queue;

// Lists the inputs, and refuses two that would share an output. It reports its own errors. The
// queue must be closed either way.
exit_status queue_open(file_queue *queue, const options *chosen);
void queue_close(file_queue *queue);

// Takes this shard's next file.
bool queue_take(file_queue *queue, queued_file *file);

#endif
