#include "cli/batch/batch.h"

#include "base/clock.h"
#include "base/output.h"
#include "base/workers.h"
#include "cli/batch/progress.h"
#include "cli/batch/queue.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { BAR_MILLISECONDS = 500 };

typedef struct batch_run {
    options chosen; // Its thread count is divided among the workers.
    destination place;
    file_queue queue;
    batch_progress progress;
    size_t worker_count;
    worker *workers;
    struct pollfd *waits;
} batch_run;

static bool is_older(const char *path, struct timespec than) {
    struct stat status;
    return stat(path, &status) == 0 &&
           (status.st_mtim.tv_sec != than.tv_sec ? status.st_mtim.tv_sec < than.tv_sec
                                                 : status.st_mtim.tv_nsec < than.tv_nsec);
}

static bool is_up_to_date(const batch_run *run, const job_paths *job) {
    char last[PATH_MAX];
    struct stat made;
    bool fresh = name_last_file(run->place, job->output, last) && stat(last, &made) == 0 &&
                 S_ISREG(made.st_mode) && made.st_size > 0 && is_older(job->input, made.st_mtim);
    for (size_t i = 0; fresh && i < run->chosen.scene_files.count; i++) {
        fresh = is_older(run->chosen.scene_files.items[i], made.st_mtim);
    }
    return fresh;
}

// Goes through the queue until the worker has something to do.
static void find_work(batch_run *run, worker *child) {
    queued_file file;
    while (!child->busy && queue_take(&run->queue, &file)) {
        failure why = {0};
        memcpy(child->job.input, file.path, strlen(file.path) + 1);
        if (!name_output(&run->chosen, run->place, queued_name(&file), child->job.output)) {
            progress_add(&run->progress, &child->job, job_result("the output's path is too long"),
                         0);
        } else if (run->chosen.batch.skip_existing && is_up_to_date(run, &child->job)) {
            progress_skip(&run->progress, &child->job);
        } else if (!worker_begin(child, &run->chosen, run->place, &why)) {
            progress_add(&run->progress, &child->job, job_result(why.message), 0);
        }
    }
}

// Gives idle workers a job and collects finished ones. False once no worker is busy.
static bool poll_workers(batch_run *run) {
    bool any_busy = false;
    for (size_t i = 0; i < run->worker_count; i++) {
        worker *child = &run->workers[i];
        find_work(run, child);
        run->waits[i] = (struct pollfd){child->busy ? child->channel : -1, POLLIN, 0};
        any_busy |= child->busy;
    }
    progress_show(&run->progress);
    poll(run->waits, run->worker_count, any_busy ? BAR_MILLISECONDS : 0);
    for (size_t i = 0; i < run->worker_count; i++) {
        worker *child = &run->workers[i];
        if (run->waits[i].revents) {
            progress_add(&run->progress, &child->job, worker_finish(child, &run->chosen),
                         seconds_now() - child->started);
        }
    }
    return any_busy;
}

static void work_through_queue(batch_run *run) {
    size_t jobs = (size_t)(run->chosen.batch.jobs ? run->chosen.batch.jobs : usable_cores());
    run->worker_count = run->queue.count > 0 && run->queue.count < jobs ? run->queue.count : jobs;
    if (!run->chosen.threads_given) {
        run->chosen.loading.threads =
            (int)fmax(run->chosen.loading.threads / (double)run->worker_count, 1);
    }
    run->workers = calloc(run->worker_count, sizeof *run->workers);
    run->waits = calloc(run->worker_count, sizeof *run->waits);
    if (run->workers && run->waits) {
        while (poll_workers(run)) {
        }
        for (size_t i = 0; i < run->worker_count; i++) {
            worker_stop(&run->workers[i]);
        }
    } else {
        report(NULL, "out of memory");
    }
    free(run->workers);
    free(run->waits);
}

static exit_status run_queue(batch_run *run) {
    const char *output = run->chosen.output;
    failure why = {0};
    if ((run->place.per_model || run->place.frames) &&
        !make_folders(output, strlen(output), &why)) {
        report(output, "%s", why.message);
        return EXIT_BAD_FILE;
    }
    if (!progress_open(&run->progress, run->queue.count, run->chosen.batch.report)) {
        return EXIT_BAD_FILE;
    }
    work_through_queue(run);
    return progress_close(&run->progress);
}

exit_status run_batch(const options *chosen, destination place) {
    // If SIGCHLD was inherited as ignored, waitpid could not give a worker's exit status.
    signal(SIGCHLD, SIG_DFL);
    batch_run run = {.chosen = *chosen, .place = place};
    exit_status status = queue_open(&run.queue, chosen);
    status = status == EXIT_DONE ? run_queue(&run) : status;
    queue_close(&run.queue);
    return status;
}
