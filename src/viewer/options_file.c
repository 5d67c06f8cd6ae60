#include "viewer/options_file.h"

#include "app/option_table.h"
#include "app/option_values.h"
#include "app/suggestions.h"
#include "base/lines.h"
#include "formats/camera_file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// The XDG base directory rules count an empty or a relative path as unset.
bool find_options_file(char path[PATH_MAX]) {
    const char *folder = getenv("XDG_CONFIG_HOME");
    const char *below = "";
    if (!folder || folder[0] != '/') {
        folder = getenv("HOME");
        below = "/.config";
    }
    return folder && folder[0] == '/' &&
           snprintf(path, PATH_MAX, "%s%s/pivotry/options", folder, below) < PATH_MAX &&
           (access(path, F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR));
}

// After an option, only a "#" that stands alone begins a comment: "#202020" and "#3" are values.
static span without_comment(span text) {
    for (span rest = text; !span_is_empty(rest);) {
        span word = take_word(&rest);
        text.end = word.start < text.end && span_is(word, "#") ? word.start : text.end;
    }
    return span_trimmed(text);
}

// What follows an option's name, less an equals sign, a comment, and the quotes that a shell needs.
static span value_in(span text) {
    skip_blanks(&text);
    text.start += span_begins(text, "=") ? 1 : 0;
    skip_blanks(&text);
    const char *closing = span_begins(text, "'") || span_begins(text, "\"")
                              ? memchr(text.start + 1, *text.start, span_length(text) - 1)
                              : NULL;
    return closing && span_is_empty(without_comment((span){closing + 1, text.end}))
               ? (span){text.start + 1, closing}
               : without_comment(text);
}

// Takes the option's name off the front of the line. Null unless the file may hold that option.
static const option_entry *take_name(span *line, failure *why) {
    span word = peek_word(*line);
    const char *equals = memchr(word.start, '=', span_length(word));
    line->start = word.end = equals ? equals : word.end;
    const option_entry *entry =
        span_begins(word, "--") ? find_option((span){word.start + 2, word.end}) : NULL;
    if (!entry) {
        char typed[64];
        snprintf(typed, sizeof typed, "%.*s", SPAN_QUOTE(word));
        const options window = {.command = COMMAND_VIEW, .command_named = true};
        record_failure(why, "unknown option \"%s\"%s", typed, suggest_option(&window, typed).text);
    } else if (!(entry->commands & COMMAND_VIEW) ||
               span_among(span_of(entry->name), "help version")) {
        record_failure(why, "--%s is not a setting of the window", entry->name);
    }
    return has_failed(why) ? NULL : entry;
}

// As --no-outlines is of --outlines, and --no-external-files of --side-files.
static bool was_opposite_given(const options *chosen, const option_entry *entry) {
    bool given = false;
    bool has_rivals =
        entry->take == take_effect || entry->field == offsetof(options, loading.side_files);
    for (const option_entry *other = option_table; has_rivals && other->name; other++) {
        given |= other->field == entry->field && was_given(chosen, other->name);
    }
    return given;
}

// A camera on the command line wins over the options that would otherwise override its keys.
static bool is_overridden(const options *chosen, const option_entry *entry) {
    return was_given(chosen, entry->name) || was_opposite_given(chosen, entry) ||
           (was_given(chosen, "camera") &&
            span_among(span_of(entry->name), "view fov ortho up size"));
}

// Tries the value on options of its own, since a bad one would spoil the field.
static bool check_value(const option_entry *entry, const char *value, failure *why) {
    if (!entry->value && value[0]) {
        return FAIL(why, "--%s takes no value, and a line holds one option", entry->name);
    }
    options trial = {0};
    failure cause = {0};
    bool valid = take_value(&trial, entry, value, why) &&
                 (!trial.camera_source || read_camera(value, &trial.framing.camera, &cause) ||
                  FAIL(why, "--camera: %s", cause.message));
    options_free(&trial);
    return valid;
}

static bool check_room(const framing_settings *framing, failure *why) {
    const camera_request *camera = &framing->camera;
    return check_room_to_fit(&framing->fit_options, camera->width ? camera->width : WINDOW_WIDTH,
                             camera->width ? camera->height : WINDOW_HEIGHT, why);
}

static bool take_line(options *chosen, span line, failure *why) {
    const option_entry *entry = take_name(&line, why);
    text_list *values = &chosen->file_values;
    if (!entry || !(text_list_add(values, value_in(line)) || out_of_memory(why))) {
        return false;
    }
    const char *value = values->items[values->count - 1];
    if (!check_value(entry, value, why) || is_overridden(chosen, entry)) {
        return !has_failed(why);
    }
    const framing_settings before = chosen->framing;
    bool had_room = check_room(&before, &(failure){0});
    bool taken =
        take_value(chosen, entry, value, why) && (!had_room || check_room(&chosen->framing, why));
    chosen->framing = taken ? chosen->framing : before;
    return taken;
}

static void report_problem(const char *path, const failure *why, failure *first_problem) {
    report(path, "warning: %s", why->message);
    record_failure(first_problem, "%s: %s", path, why->message);
}

static void take_lines(options *chosen, input *file, const char *path, failure *first_problem) {
    for (line_reader lines = {.file = file}; next_line(&lines);) {
        span line = span_trimmed(lines.rest);
        failure cause = {0};
        if (memchr(lines.rest.start, 0, span_length(lines.rest))) {
            record_line_failure(&lines, "is not UTF-8 text, so the rest is not read");
            return;
        }
        if (!span_is_empty(line) && *line.start != '#' && !take_line(chosen, line, &cause)) {
            failure located = {0};
            record_failure(&located, "line %zu: %s", lines.number, cause.message);
            report_problem(path, &located, first_problem);
        }
    }
}

void read_options_file(options *chosen, failure *first_problem) {
    char path[PATH_MAX];
    input file;
    failure why = {0};
    if (find_options_file(path) && input_open(&file, path, &why)) {
        take_lines(chosen, &file, path, first_problem);
        input_close(&file);
    }
    if (has_failed(&why)) {
        report_problem(path, &why, first_problem);
    }
}
