#include "base/workers.h"

#include <sched.h>
#include <stdatomic.h>

typedef struct task_queue {
    task_function *function;
    void *context;
    size_t task_count;
    atomic_size_t next_task;
    atomic_int next_worker;
} task_queue;

int usable_cores(void) {
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return count < MOST_WORKERS ? count : MOST_WORKERS;
}

// Linux often queues a new thread behind its busy creator, for milliseconds, while other cores
// idle. Removing this core from the thread's affinity mask migrates it. The mask is then restored.
static void move_to_another_core(pthread_t helper) {
    cpu_set_t usable;
    int own = sched_getcpu();
    if (own >= 0 && sched_getaffinity(0, sizeof usable, &usable) == 0) {
        cpu_set_t others = usable;
        CPU_CLR((size_t)own, &others);
        pthread_setaffinity_np(helper, sizeof others, &others);
        pthread_setaffinity_np(helper, sizeof usable, &usable);
    }
}

int start_helpers(int threads, size_t task_count, void *(*function)(void *), void *argument,
                  pthread_t helpers[MOST_WORKERS]) {
    int started = 0;
    while (started + 1 < threads && started + 1 < MOST_WORKERS &&
           (size_t)started + 1 < task_count &&
           pthread_create(&helpers[started], NULL, function, argument) == 0) {
        move_to_another_core(helpers[started++]);
    }
    return started;
}

static void work(task_queue *queue, int worker) {
    for (size_t task = queue->next_task++; task < queue->task_count; task = queue->next_task++) {
        queue->function(queue->context, task, worker);
    }
}

static void *start_worker(void *argument) {
    task_queue *queue = argument;
    work(queue, queue->next_worker++);
    return NULL;
}

void run_tasks(int threads, size_t task_count, task_function *function, void *context) {
    task_queue queue = {function, context, task_count, 0, 1};
    pthread_t helpers[MOST_WORKERS];
    int started = start_helpers(threads, task_count, start_worker, &queue, helpers);
    work(&queue, 0);
    for (int helper = 0; helper < started; helper++) {
        pthread_join(helpers[helper], NULL);
    }
}
