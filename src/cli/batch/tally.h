// Telling how a batch goes: the progress bar, the messages, the report and the summary.
#ifndef CLI_BATCH_TALLY_H
#define CLI_BATCH_TALLY_H

#include "cli/batch/worker.h"

#include <stdio.h>

typedef struct tally {
    size_t total, drawn, skipped, failed;
    double started, last_shown;
    bool on_terminal;
    const char *report_path;
    FILE *report_file; // Or null.
} tally;

// False if the report cannot be made, which it says.
bool tally_open(tally *counts, size_t total, const char *report_path);

// Takes the result over.
void tally_add(tally *counts, const job_paths *job, json_t *result, double seconds);
void tally_skip(tally *counts, const job_paths *job);

// Keeps the bar's rate and time left true while no file ends.
void tally_show(tally *counts);

exit_status tally_close(tally *counts);

#endif
