#include "cli/batch/pool.h"

#include "base/clock.h"

#include <poll.h>
#include <stdlib.h>

enum { WAIT_MILLISECONDS = 500 };

typedef struct pool {
    const worker_task *task;
    pool_handlers handlers;
    size_t count;
    worker *workers;
    struct pollfd *waits;
} pool;

static void find_work(const pool *team, worker *child) {
    while (!child->busy && team->handlers.next(team->task->context, &child->job)) {
        failure why = {0};
        if (!worker_begin(child, team->task, &why)) {
            team->handlers.done(team->task->context, &child->job, job_result(why.message), 0);
        }
    }
}

// Gives idle workers a job and collects finished ones. False once no worker is busy.
static bool poll_workers(const pool *team) {
    bool any_busy = false;
    for (size_t i = 0; i < team->count; i++) {
        worker *child = &team->workers[i];
        find_work(team, child);
        team->waits[i] = (struct pollfd){child->busy ? child->channel : -1, POLLIN, 0};
        any_busy |= child->busy;
    }
    if (team->handlers.waiting) {
        team->handlers.waiting(team->task->context);
    }
    poll(team->waits, team->count, any_busy ? WAIT_MILLISECONDS : 0);
    for (size_t i = 0; i < team->count; i++) {
        worker *child = &team->workers[i];
        if (team->waits[i].revents) {
            json_t *result = worker_finish(child, team->task);
            team->handlers.done(team->task->context, &child->job, result,
                                seconds_now() - child->started);
        }
    }
    return any_busy;
}

bool run_pool(size_t worker_count, const worker_task *task, pool_handlers handlers) {
    pool team = {task, handlers, worker_count, calloc(worker_count, sizeof(worker)),
                 calloc(worker_count, sizeof(struct pollfd))};
    bool ready = team.workers && team.waits;
    while (ready && poll_workers(&team)) {
    }
    for (size_t i = 0; ready && i < worker_count; i++) {
        worker_stop(&team.workers[i]);
    }
    free(team.workers);
    free(team.waits);
    return ready;
}
