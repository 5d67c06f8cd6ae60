#include "cli/batch/survey.h"

#include "base/output.h"
#include "base/path.h"
#include "cli/batch/pool.h"
#include "cli/batch/progress.h"

#include <fcntl.h>
#include <unistd.h>

typedef struct survey {
    batch_plan *plan;
    file_set report;        // Empty unless it is a regular file.
    bool report_is_foreign; // It holds something that is no earlier report.
    bool report_is_output;
    bool replaces;              // Some job's output is there already.
    bool replaces_beside_model; // Some such output lies in its own model's folder.
    bool lost;                  // A worker could not write down what it found.
    FILE *found;                // The workers append the identities of side files here.
} survey;

static void note_output(survey *work, const char *path, bool is_due) {
    struct stat status;
    if (stat_output(path, &status) && S_ISREG(status.st_mode)) {
        work->replaces |= is_due;
        work->report_is_output |= file_set_has(&work->report, identify_file(&status));
    }
}

static bool share_folder(const char *path, const char *other) {
    const int folders[] = {open_folder_of(path), open_folder_of(other)};
    struct stat found[2];
    bool same = fstat(folders[0], &found[0]) == 0 && fstat(folders[1], &found[1]) == 0 &&
                found[0].st_dev == found[1].st_dev && found[0].st_ino == found[1].st_ino;
    close(folders[0]);
    close(folders[1]);
    return same;
}

static void note_outputs(survey *work, const job_paths *job, bool is_due) {
    destination place = work->plan->place;
    work->replaces_beside_model |=
        is_due && access(job->output, F_OK) == 0 && share_folder(job->input, job->output);
    char path[PATH_MAX];
    int count = place.frames && !is_folder(job->output) ? 0 : count_output_files(place);
    for (int i = 0; i < count; i++) {
        if (name_output_file(place, job->output, i, path)) {
            note_output(work, path, is_due);
        }
    }
}

// The run does not read a model that it skips, and listing them all would make every update slow.
// But among the models, a picture may well have a texture's name.
static bool next_model(void *context, job_paths *job) {
    survey *work = context;
    job_fate fate = take_job(work->plan, job);
    while (fate == JOB_UP_TO_DATE && !work->report_is_foreign && !work->replaces_beside_model) {
        fate = take_job(work->plan, job);
    }
    return fate != NO_JOB_LEFT;
}

static json_t *list_model(void *context, const job_paths *job) {
    const survey *work = context;
    const options *chosen = &work->plan->chosen;
    file_set found = {0};
    load_settings loading = chosen->loading;
    loading.files_read = &found;
    for (size_t i = 0; i < chosen->scene_files.count; i++) {
        open_all_side_files(chosen->scene_files.items[i], loading);
    }
    if (chosen->scene_files.count == 0) {
        open_all_side_files(job->input, loading);
    }
    size_t size = found.files.count * sizeof(file_identity);
    bool kept = size == 0 || write(fileno(work->found), found.files.items, size) == (ssize_t)size;
    file_set_free(&found);
    return json_pack("{sb}", "lost", !kept);
}

// A model that crashes or stalls its worker here does so again as a job, and is reported then.
static void note_listed(void *context, const job_paths *job, json_t *result, double seconds) {
    (void)job, (void)seconds;
    ((survey *)context)->lost |= json_is_true(json_object_get(result, "lost"));
    json_decref(result);
}

static bool list_side_files(survey *work) {
    const options *chosen = &work->plan->chosen;
    work->found = tmpfile();
    if (!work->found) {
        return false;
    }
    fcntl(fileno(work->found), F_SETFL, O_APPEND);
    bool listed =
        run_pool(work->plan->worker_count, &(worker_task){list_model, work, chosen->batch.timeout},
                 (pool_handlers){next_model, note_listed, NULL});
    rewind(work->found);
    for (file_identity file; listed && fread(&file, sizeof file, 1, work->found) == 1;) {
        listed = file_set_add(chosen->loading.files_read, file);
    }
    fclose(work->found);
    file_set_sort(chosen->loading.files_read);
    queue_rewind(&work->plan->queue);
    return listed && !work->lost;
}

static bool check_report(const survey *work, failure *why) {
    const options *chosen = &work->plan->chosen;
    if (work->report_is_output) {
        return FAIL(why, "--report and -o name the same place");
    }
    // Not every model's side files are known: it may be damaged, or be another shard's.
    if (work->report_is_foreign &&
        span_among(span_of(path_extension(chosen->batch.report)),
                   "mtl bin glbin glbuf png jpg jpeg webp tga bmp hdr")) {
        return FAIL(why, "--report would write over %.200s, which has a side file's name",
                    chosen->batch.report);
    }
    return work->report.files.count == 0 ||
           !file_set_has(chosen->loading.files_read, work->report.files.items[0]) ||
           FAIL(why, "--report would write over %.200s, which this run reads",
                chosen->batch.report);
}

exit_status survey_batch(batch_plan *plan, int report_file) {
    survey work = {.plan = plan};
    struct stat status;
    file_identity identity;
    if (fstat(report_file, &status) == 0 && S_ISREG(status.st_mode)) {
        identity = identify_file(&status);
        work.report = (file_set){{&identity, 1, 1}, 1};
        work.report_is_foreign = status.st_size > 0 && !is_report(plan->chosen.batch.report);
    }
    job_paths job;
    for (job_fate fate = NO_JOB_LEFT; (fate = take_job(plan, &job)) != NO_JOB_LEFT;) {
        note_outputs(&work, &job, fate == JOB_DUE);
    }
    queue_rewind(&plan->queue);
    if ((work.report_is_foreign || (work.replaces && plan->queue.count > 1)) &&
        !list_side_files(&work)) {
        report(NULL, "cannot keep the list of side files in /tmp");
        return EXIT_BAD_FILE;
    }
    failure why = {0};
    return check_report(&work, &why) ? EXIT_DONE : refuse_call(&why);
}
