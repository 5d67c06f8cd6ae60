// Sharing numbered tasks among threads.
#ifndef BASE_WORKERS_H
#define BASE_WORKERS_H

#include <pthread.h>
#include <stddef.h>

enum { MOST_WORKERS = 64 };

// The size of a piece of work. A fuzzer's inputs are small, and must still be shared among threads.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define WORK_SIZE(usual, when_fuzzing) (when_fuzzing)
#else
#define WORK_SIZE(usual, when_fuzzing) (usual)
#endif

// `worker` is below the thread count, and no two tasks that run at once share it.
typedef void task_function(void *context, size_t task, int worker);

// The cores that this process may use, at most MOST_WORKERS.
int usable_cores(void);

// Starts threads until there are `threads`, counting the caller's, or one for each task if that is
// fewer. Returns how many it started, which the caller must join.
int start_helpers(int threads, size_t task_count, void *(*function)(void *), void *argument,
                  pthread_t helpers[MOST_WORKERS]);

// Runs tasks 0 to task_count - 1 and waits for them. The caller's thread is worker 0, so the work
// gets done even where no thread can be started.
void run_tasks(int threads, size_t task_count, task_function *function, void *context);

#endif
