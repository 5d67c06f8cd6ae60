// Numbered tasks that threads run ahead of one taker, who uses their results in order.
#ifndef BASE_PIPELINE_H
#define BASE_PIPELINE_H

#include "base/workers.h"

enum { MOST_PIPELINE_SLOTS = 256 };

typedef struct pipeline pipeline;

// Task n may keep its result in slot n % `slots`: it does not begin until the taker has left the
// task that was there before. The taker's thread is worker 0. Null if memory ran out.
pipeline *pipeline_start(int threads, size_t task_count, size_t slots, task_function *function,
                         void *context);

// Leaves every task before this one, and returns when this one is done. It runs tasks meanwhile, so
// the work gets done even where no thread can be started. Tasks must be taken one by one, from 0.
void pipeline_take(pipeline *line, size_t task);

// Waits for the tasks that have begun, and drops the rest. Takes null.
void pipeline_free(pipeline *line);

#endif
