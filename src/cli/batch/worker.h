// A process that does one job after another. A file that crashes or stalls it takes only that
// process down, and the next job starts another.
#ifndef CLI_BATCH_WORKER_H
#define CLI_BATCH_WORKER_H

#include "cli/pictures/job.h"

#include <sys/types.h>

typedef struct job_paths {
    char input[PATH_MAX + 1], output[PATH_MAX];
} job_paths;

// What a worker does with each job. It has the context as it was when the worker started.
typedef struct worker_task {
    json_t *(*work)(void *context, const job_paths *job);
    void *context;
    double timeout; // Seconds, or 0.
} worker_task;

// Zero-initialise it.
typedef struct worker {
    pid_t process; // Or 0.
    int channel;   // Readable once the job has ended, in whatever way.
    bool busy;
    job_paths job;
    double started;
} worker;

// Sends the worker its `job`. False if no process can be started.
bool worker_begin(worker *child, const worker_task *task, failure *why);

// Waits for the job's result.
json_t *worker_finish(worker *child, const worker_task *task);

void worker_stop(worker *child);

#endif
