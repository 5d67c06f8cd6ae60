// What a batch is to do with each of its files.
#ifndef CLI_BATCH_PLAN_H
#define CLI_BATCH_PLAN_H

#include "cli/batch/queue.h"
#include "cli/batch/worker.h"

typedef struct batch_plan {
    options chosen; // Its thread count is divided among the workers.
    destination place;
    file_queue queue;
    size_t worker_count;
} batch_plan;

typedef enum job_fate { NO_JOB_LEFT, JOB_DUE, JOB_UP_TO_DATE, JOB_PATH_TOO_LONG } job_fate;

// Takes the next file from the queue.
job_fate take_job(batch_plan *plan, job_paths *job);

#endif
