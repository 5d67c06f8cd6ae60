#include "cli/batch/plan.h"

static bool is_older(const char *path, struct timespec than) {
    struct stat status;
    return stat(path, &status) == 0 &&
           (status.st_mtim.tv_sec != than.tv_sec ? status.st_mtim.tv_sec < than.tv_sec
                                                 : status.st_mtim.tv_nsec < than.tv_nsec);
}

static bool is_fresh(const batch_plan *plan, const job_paths *job, int number) {
    char path[PATH_MAX];
    struct stat made;
    bool fresh = name_output_file(plan->place, job->output, number, path) &&
                 stat(path, &made) == 0 && S_ISREG(made.st_mode) && made.st_size > 0 &&
                 is_older(job->input, made.st_mtim);
    for (size_t i = 0; fresh && i < plan->chosen.scene_files.count; i++) {
        fresh = is_older(plan->chosen.scene_files.items[i], made.st_mtim);
    }
    return fresh;
}

// The first picture's planes show what was asked for, and the last file that it was finished.
static bool is_up_to_date(const batch_plan *plan, const job_paths *job) {
    bool fresh = is_fresh(plan, job, count_output_files(plan->place) - 1);
    for (int i = 0; fresh && i < __builtin_popcount(plan->place.outputs); i++) {
        fresh = is_fresh(plan, job, i);
    }
    return fresh;
}

job_fate take_job(batch_plan *plan, job_paths *job) {
    queued_file file;
    if (!queue_take(&plan->queue, &file)) {
        return NO_JOB_LEFT;
    }
    memcpy(job->input, file.path, strlen(file.path) + 1);
    if (!name_output(&plan->chosen, plan->place, queued_name(&file), job->output)) {
        return JOB_PATH_TOO_LONG;
    }
    return plan->chosen.batch.skip_existing && is_up_to_date(plan, job) ? JOB_UP_TO_DATE : JOB_DUE;
}
