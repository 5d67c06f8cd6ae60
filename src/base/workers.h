// Sharing numbered tasks among threads.
#ifndef BASE_WORKERS_H
#define BASE_WORKERS_H

#include <stddef.h>

enum { MOST_WORKERS = 64 };

// `worker` is below the thread count, and no two tasks that run at once share it.
typedef void task_function(void *context, size_t task, int worker);

// The cores that this process may use, at most MOST_WORKERS.
int usable_cores(void);

// Runs tasks 0 to task_count - 1 and waits for them. The caller's thread is worker 0, so the work
// gets done even where no thread can be started.
void run_tasks(int threads, size_t task_count, task_function *function, void *context);

#endif
