// Reporting a batch's progress: the progress bar, the messages, the report and the summary.
#ifndef CLI_BATCH_PROGRESS_H
#define CLI_BATCH_PROGRESS_H

#include "cli/batch/worker.h"

#include <stdio.h>

typedef struct batch_progress {
    size_t total, drawn, skipped, failed;
    double started, last_shown;
    bool on_terminal;
    const char *report_path;
    FILE *report_file; // Or null.
    bool report_is_new;
} batch_progress;

// Prints an error and returns false if the report file cannot be opened. It is not changed yet.
bool progress_open(batch_progress *progress, size_t total, const char *report_path);

// One of these follows: the first empties the report, and the second leaves it as it was found.
void progress_begin(batch_progress *progress);
void progress_abandon(batch_progress *progress);

// Whether the file begins as a report does.
bool is_report(const char *path);

// Takes ownership of `result`.
void progress_add(batch_progress *progress, const job_paths *job, json_t *result, double seconds);
void progress_skip(batch_progress *progress, const job_paths *job);

// Redraws the bar. Call it while waiting too, to keep the rate and the time left current.
void progress_show(batch_progress *progress);

exit_status progress_close(batch_progress *progress);

#endif
