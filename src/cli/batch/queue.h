// A batch's files. They wait in a temporary file, so that memory does not grow with their number.
#ifndef CLI_BATCH_QUEUE_H
#define CLI_BATCH_QUEUE_H

#include "app/options.h"

#include <limits.h>
#include <stdio.h>

typedef struct queued_file {
    uint64_t hash; // Of the name, and the same on every machine.
    size_t name_start;
    char path[PATH_MAX + 1]; // An overlong path is cut to PATH_MAX bytes, and so still fails.
} queued_file;

static inline const char *queued_name(const queued_file *file) {
    return file->path + file->name_start;
}

typedef struct file_queue {
    FILE *spool;
    const batch_request *request;
    size_t count; // Of this shard's files.
} file_queue;

// Lists the inputs, adds them to the files that the run reads, and refuses two that would have the
// same output. Prints its own errors. The queue must be closed even after a failure.
exit_status queue_open(file_queue *queue, const options *chosen);
void queue_close(file_queue *queue);

// Takes this shard's next file.
bool queue_take(file_queue *queue, queued_file *file);

void queue_rewind(file_queue *queue);

#endif
