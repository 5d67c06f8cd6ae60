#include "cli/batch/batch.h"

#include "base/output.h"
#include "base/workers.h"
#include "cli/batch/pool.h"
#include "cli/batch/progress.h"
#include "cli/batch/survey.h"

#include <signal.h>

typedef struct batch_run {
    batch_plan plan;
    batch_progress progress;
} batch_run;

static bool next_job(void *context, job_paths *job) {
    batch_run *run = context;
    for (;;) {
        job_fate fate = take_job(&run->plan, job);
        if (fate == JOB_UP_TO_DATE) {
            progress_skip(&run->progress, job);
        } else if (fate == JOB_PATH_TOO_LONG) {
            progress_add(&run->progress, job, job_result("the output's path is too long"), 0);
        } else {
            return fate == JOB_DUE;
        }
    }
}

static json_t *draw_job(void *context, const job_paths *job) {
    const batch_plan *plan = &((batch_run *)context)->plan;
    return run_job(&plan->chosen, plan->place, job->input, job->output);
}

static void note_result(void *context, const job_paths *job, json_t *result, double seconds) {
    progress_add(&((batch_run *)context)->progress, job, result, seconds);
}

static void show_progress(void *context) {
    progress_show(&((batch_run *)context)->progress);
}

static void share_cores(batch_plan *plan) {
    options *chosen = &plan->chosen;
    size_t jobs = (size_t)(chosen->batch.jobs ? chosen->batch.jobs : usable_cores());
    plan->worker_count =
        plan->queue.count > 0 && plan->queue.count < jobs ? plan->queue.count : jobs;
    if (!chosen->threads_given) {
        chosen->loading.threads =
            (int)fmax(chosen->loading.threads / (double)plan->worker_count, 1);
    }
}

static exit_status run_queue(batch_run *run) {
    batch_plan *plan = &run->plan;
    const char *output = plan->chosen.output;
    failure why = {0};
    if ((plan->place.per_model || plan->place.frames) &&
        !make_folders(output, strlen(output), &why)) {
        report(output, "%s", why.message);
        return EXIT_BAD_FILE;
    }
    if (!progress_open(&run->progress, plan->queue.count, plan->chosen.batch.report)) {
        return EXIT_BAD_FILE;
    }
    share_cores(plan);
    FILE *report_file = run->progress.report_file;
    exit_status status = survey_batch(plan, report_file ? fileno(report_file) : -1);
    if (status != EXIT_DONE) {
        progress_abandon(&run->progress);
        return status;
    }
    progress_begin(&run->progress);
    if (!run_pool(plan->worker_count, &(worker_task){draw_job, run, plan->chosen.batch.timeout},
                  (pool_handlers){next_job, note_result, show_progress})) {
        report(NULL, "out of memory");
    }
    return progress_close(&run->progress);
}

exit_status run_batch(const options *chosen, destination place) {
    // If SIGCHLD was inherited as ignored, waitpid could not give a worker's exit status.
    signal(SIGCHLD, SIG_DFL);
    // The pictures are still wanted when nobody reads the messages or the report any longer.
    signal(SIGPIPE, SIG_IGN);
    batch_run run = {.plan = {.chosen = *chosen, .place = place}};
    exit_status status = queue_open(&run.plan.queue, chosen);
    status = status == EXIT_DONE ? run_queue(&run) : status;
    queue_close(&run.plan.queue);
    return status;
}
