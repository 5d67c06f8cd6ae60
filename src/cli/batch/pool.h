// Worker processes that share a stream of jobs.
#ifndef CLI_BATCH_POOL_H
#define CLI_BATCH_POOL_H

#include "cli/batch/worker.h"

typedef struct pool_handlers {
    // Fills in the next job. False if there is none left.
    bool (*next)(void *context, job_paths *job);
    // Takes ownership of the result.
    void (*done)(void *context, const job_paths *job, json_t *result, double seconds);
    void (*waiting)(void *context); // Called twice a second at least. May be null.
} pool_handlers;

// Returns once every job has ended. The handlers get the task's context. False if memory ran out.
bool run_pool(size_t worker_count, const worker_task *task, pool_handlers handlers);

#endif
