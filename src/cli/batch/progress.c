#include "cli/batch/progress.h"

#include "base/clock.h"
#include "formats/json_output.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };

bool progress_open(batch_progress *progress, size_t total, const char *report_path) {
    *progress = (batch_progress){.total = total,
                                 .on_terminal = total > 1 && isatty(STDERR_FILENO),
                                 .report_path = report_path};
    if (report_path) {
        bool is_printed = strcmp(report_path, "-") == 0;
        progress->report_is_new = !is_printed && access(report_path, F_OK) != 0;
        progress->report_file = is_printed ? stdout : fopen(report_path, "ae");
    }
    if (report_path && !progress->report_file) {
        report(report_path, "cannot write: %s", strerror(errno));
        return false;
    }
    return true;
}

// A pipe or a device cannot be truncated, and need not be.
void progress_begin(batch_progress *progress) {
    progress->started = seconds_now();
    if (progress->report_file && progress->report_file != stdout) {
        (void)!ftruncate(fileno(progress->report_file), 0);
    }
}

void progress_abandon(batch_progress *progress) {
    char created[PATH_MAX];
    if (progress->report_is_new && realpath(progress->report_path, created)) {
        unlink(created);
    }
    if (progress->report_file) {
        fclose(progress->report_file);
    }
}

bool is_report(const char *path) {
    input file;
    failure why = {0};
    if (!input_open(&file, path, &why)) {
        return false;
    }
    bool found = input_fill(&file, 16) && span_begins((span){file.at, file.end}, "{\"input\": ");
    input_close(&file);
    return found;
}

static void clear_bar(batch_progress *progress) {
    fputs(progress->on_terminal ? "\r\033[K" : "", stderr);
    progress->last_shown = 0;
}

// Skipped files take no time, so they do not count in the rate.
void progress_show(batch_progress *progress) {
    double now = seconds_now();
    if (!progress->on_terminal || now - progress->last_shown < 0.1) {
        return;
    }
    progress->last_shown = now;
    size_t done = progress->drawn + progress->failed + progress->skipped;
    double rate = (double)(done - progress->skipped) / (now - progress->started);
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '-', BAR_WIDTH);
    memset(bar, '#', BAR_WIDTH * done / progress->total);
    char line[160];
    int length = snprintf(line, sizeof line, "[%s] %zu/%zu", bar, done, progress->total);
    if (rate > 0) {
        long left = lround((double)(progress->total - done) / rate);
        snprintf(line + length, sizeof line - (size_t)length, "  %.1f files/s  %ld:%02ld left",
                 rate, left / 60, left % 60);
    }
    struct winsize screen = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &screen);
    fprintf(stderr, "\r%.*s\033[K", screen.ws_col ? screen.ws_col - 1 : (int)sizeof line, line);
}

// Each line is flushed whole, so that a run that is killed leaves a report that can be read.
static void write_line(batch_progress *progress, const job_paths *job, const char *status,
                       json_t *result, double seconds) {
    if (!progress->report_file) {
        return;
    }
    json_t *line =
        json_pack("{so so ss sI}", "input", json_text(job->input), "output", json_text(job->output),
                  "status", status, "milliseconds", (json_int_t)ceil(1e3 * seconds));
    json_object_update(line, result);
    char *text = json_dumps(line, JSON_ENSURE_ASCII);
    if (progress->report_file == stdout) {
        clear_bar(progress);
    }
    if (text) {
        fprintf(progress->report_file, "%s\n", text);
        fflush(progress->report_file);
    }
    free(text);
    json_decref(line);
}

void progress_add(batch_progress *progress, const job_paths *job, json_t *result, double seconds) {
    if (!json_is_null(json_object_get(result, "error")) ||
        json_array_size(json_object_get(result, "warnings")) > 0) {
        clear_bar(progress);
    }
    bool drawn = report_job(job->input, result);
    (*(drawn ? &progress->drawn : &progress->failed))++;
    write_line(progress, job, drawn ? "ok" : "failed", result, seconds);
    json_decref(result);
    progress_show(progress);
}

void progress_skip(batch_progress *progress, const job_paths *job) {
    json_t *result = job_result(NULL);
    progress->skipped++;
    write_line(progress, job, "skipped", result, 0);
    json_decref(result);
    progress_show(progress);
}

exit_status progress_close(batch_progress *progress) {
    clear_bar(progress);
    if (progress->on_terminal || (progress->failed > 0 && progress->total > 1)) {
        report(NULL, "%zu rendered, %zu skipped, %zu failed, in %.1f s", progress->drawn,
               progress->skipped, progress->failed, seconds_now() - progress->started);
    }
    bool lost = progress->report_file && ferror(progress->report_file);
    if (progress->report_file && (fclose(progress->report_file) != 0 || lost)) {
        report(progress->report_path, "cannot write all of the report");
        return EXIT_BAD_FILE;
    }
    return progress->drawn + progress->skipped == progress->total ? EXIT_DONE : EXIT_BAD_FILE;
}
