#include "base/pipeline.h"

#include <stdbool.h>
#include <stdlib.h>

struct pipeline {
    task_function *function;
    void *context;
    size_t slots;
    pthread_t helpers[MOST_WORKERS];
    int helper_count;
    pthread_cond_t task_done, slot_free;
    pthread_mutex_t lock; // Guards all the fields below.
    size_t task_count, next_task, taken_task;
    int next_worker;
    size_t done_until[MOST_PIPELINE_SLOTS]; // One past the slot's last finished task.
};

// False if no task may begin. The lock must be held, and is released while the task runs.
static bool run_next_task(pipeline *line, int worker) {
    size_t task = line->next_task;
    if (task >= line->task_count || task >= line->taken_task + line->slots) {
        return false;
    }
    line->next_task++;
    pthread_mutex_unlock(&line->lock);
    line->function(line->context, task, worker);
    pthread_mutex_lock(&line->lock);
    line->done_until[task % line->slots] = task + 1;
    pthread_cond_signal(&line->task_done);
    return true;
}

static void *help(void *argument) {
    pipeline *line = argument;
    pthread_mutex_lock(&line->lock);
    int worker = ++line->next_worker;
    while (line->next_task < line->task_count) {
        if (!run_next_task(line, worker)) {
            pthread_cond_wait(&line->slot_free, &line->lock);
        }
    }
    pthread_mutex_unlock(&line->lock);
    return NULL;
}

pipeline *pipeline_start(int threads, size_t task_count, size_t slots, task_function *function,
                         void *context) {
    pipeline *line = malloc(sizeof *line);
    if (!line) {
        return NULL;
    }
    *line = (pipeline){.function = function,
                       .context = context,
                       .slots = slots,
                       .task_done = PTHREAD_COND_INITIALIZER,
                       .slot_free = PTHREAD_COND_INITIALIZER,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .task_count = task_count};
    line->helper_count = start_helpers(threads, task_count, help, line, line->helpers);
    return line;
}

void pipeline_take(pipeline *line, size_t task) {
    pthread_mutex_lock(&line->lock);
    line->taken_task = task;
    pthread_cond_signal(&line->slot_free);
    while (line->done_until[task % line->slots] <= task) {
        if (!run_next_task(line, 0)) {
            pthread_cond_wait(&line->task_done, &line->lock);
        }
    }
    pthread_mutex_unlock(&line->lock);
}

void pipeline_free(pipeline *line) {
    if (!line) {
        return;
    }
    pthread_mutex_lock(&line->lock);
    line->task_count = 0;
    pthread_cond_broadcast(&line->slot_free);
    pthread_mutex_unlock(&line->lock);
    for (int helper = 0; helper < line->helper_count; helper++) {
        pthread_join(line->helpers[helper], NULL);
    }
    free(line);
}
