// Numbered tasks that worker threads run ahead of one consumer, which uses their results in order.
#ifndef BASE_PIPELINE_H
#define BASE_PIPELINE_H

#include "base/workers.h"

enum { MOST_PIPELINE_SLOTS = 256 };

typedef struct pipeline pipeline;

// Task n may keep its result in slot n % `slots`: the task does not begin until the consumer has
// released that slot's previous task. The consumer's thread is worker 0. Null if memory ran out.
pipeline *pipeline_start(int threads, size_t task_count, size_t slots, task_function *function,
                         void *context);

// Releases the slots of all earlier tasks, and waits for `task` to finish. The caller runs tasks
// meanwhile, so the work gets done even where no thread can be started. Tasks must be taken one by
// one, from 0.
void pipeline_take(pipeline *line, size_t task);

// Waits for the tasks that have begun, and drops the rest. Accepts null.
void pipeline_free(pipeline *line);

#endif
