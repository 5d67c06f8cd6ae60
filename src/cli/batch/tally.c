#include "cli/batch/tally.h"

#include "app/json.h"
#include "base/clock.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };

bool tally_open(tally *counts, size_t total, const char *report_path) {
    *counts = (tally){.total = total,
                      .started = seconds_now(),
                      .on_terminal = total > 1 && isatty(STDERR_FILENO),
                      .report_path = report_path};
    if (report_path) {
        counts->report_file = strcmp(report_path, "-") == 0 ? stdout : fopen(report_path, "we");
    }
    if (report_path && !counts->report_file) {
        report(report_path, "cannot write: %s", strerror(errno));
        return false;
    }
    return true;
}

static void clear_bar(tally *counts) {
    fputs(counts->on_terminal ? "\r\033[K" : "", stderr);
    counts->last_shown = 0;
}

// Skipped files take no time, so they do not count in the rate.
void tally_show(tally *counts) {
    double now = seconds_now();
    if (!counts->on_terminal || now - counts->last_shown < 0.1) {
        return;
    }
    counts->last_shown = now;
    size_t done = counts->drawn + counts->failed + counts->skipped;
    double rate = (double)(done - counts->skipped) / (now - counts->started);
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '-', BAR_WIDTH);
    memset(bar, '#', BAR_WIDTH * done / counts->total);
    char line[160];
    int length = snprintf(line, sizeof line, "[%s] %zu/%zu", bar, done, counts->total);
    if (rate > 0) {
        long left = lround((double)(counts->total - done) / rate);
        snprintf(line + length, sizeof line - (size_t)length, "  %.1f files/s  %ld:%02ld left",
                 rate, left / 60, left % 60);
    }
    struct winsize screen = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &screen);
    fprintf(stderr, "\r%.*s\033[K", screen.ws_col ? screen.ws_col - 1 : (int)sizeof line, line);
}

// Each line is flushed whole, so that a run that is killed leaves a report that can be read.
static void write_line(tally *counts, const job_paths *job, const char *status, json_t *result,
                       double seconds) {
    if (!counts->report_file) {
        return;
    }
    json_t *line =
        json_pack("{so so ss sI}", "input", json_text(job->input), "output", json_text(job->output),
                  "status", status, "milliseconds", (json_int_t)ceil(1e3 * seconds));
    json_object_update(line, result);
    char *text = json_dumps(line, JSON_ENSURE_ASCII);
    if (counts->report_file == stdout) {
        clear_bar(counts);
    }
    if (text) {
        fprintf(counts->report_file, "%s\n", text);
        fflush(counts->report_file);
    }
    free(text);
    json_decref(line);
}

void tally_add(tally *counts, const job_paths *job, json_t *result, double seconds) {
    if (!json_is_null(json_object_get(result, "error")) ||
        json_array_size(json_object_get(result, "warnings")) > 0) {
        clear_bar(counts);
    }
    bool drawn = report_job(job->input, result);
    (*(drawn ? &counts->drawn : &counts->failed))++;
    write_line(counts, job, drawn ? "ok" : "failed", result, seconds);
    json_decref(result);
    tally_show(counts);
}

void tally_skip(tally *counts, const job_paths *job) {
    json_t *result = job_result(NULL);
    counts->skipped++;
    write_line(counts, job, "skipped", result, 0);
    json_decref(result);
    tally_show(counts);
}

exit_status tally_close(tally *counts) {
    clear_bar(counts);
    if (counts->on_terminal || (counts->failed > 0 && counts->total > 1)) {
        report(NULL, "%zu rendered, %zu skipped, %zu failed, in %.1f s", counts->drawn,
               counts->skipped, counts->failed, seconds_now() - counts->started);
    }
    bool lost = counts->report_file && ferror(counts->report_file);
    if (counts->report_file && (fclose(counts->report_file) != 0 || lost)) {
        report(counts->report_path, "cannot write all of the report");
        return EXIT_BAD_FILE;
    }
    return counts->drawn + counts->skipped == counts->total ? EXIT_DONE : EXIT_BAD_FILE;
}
