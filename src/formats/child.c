#include "formats/child.h"

#include "base/lines.h"
#include "base/sibling.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

// One that is not in its folder is left to a search of PATH.
static void find_importer(const char *folder, const char *name, char path[PATH_MAX]) {
    if (folder) {
        snprintf(path, PATH_MAX, "%s%s", folder, name);
    } else {
        find_sibling_program(name, path);
    }
    if (access(path, F_OK) != 0) {
        snprintf(path, PATH_MAX, "%s", name);
    }
}

// Returns an errno.
static int start_child(const reading *source, const char *name, const char *extension, int answer,
                       pid_t *child) {
    char program[PATH_MAX];
    char path[PATH_MAX];
    char archive[PATH_MAX];
    char format[sizeof source->asset->format];
    char scope[] = {(char)('0' + source->side_files.scope), '\0'};
    find_importer(source->importer_folder, name, program);
    snprintf(path, sizeof path, "%s", source->path);
    snprintf(format, sizeof format, "%s", extension);
    const container *holder = source->side_files.holder;
    snprintf(archive, sizeof archive, "%s", holder->archive ? holder->given_path : "");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, source->file.descriptor, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, answer, ANSWER_DESCRIPTOR);
    // A pipe that another thread's library has just opened would stay open, and hold that thread
    // up.
    posix_spawn_file_actions_addclosefrom_np(&actions, ANSWER_DESCRIPTOR + 1);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    char *arguments[] = {program, path, format, scope, archive, NULL};
    int error = posix_spawnp(child, program, &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

// Returns the wait status, or 0 if the host has had the child reaped. A child whose load is
// cancelled is killed.
static int await_child(pid_t child, const read_progress *progress, failure *why) {
    enum { MILLISECONDS_BETWEEN_CHECKS = 20 };
    struct pollfd end = {(int)syscall(SYS_pidfd_open, child, 0), POLLIN, 0};
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (!may_go_on(progress, why)) {
            kill(child, SIGKILL);
        }
        poll(&end, 1, MILLISECONDS_BETWEEN_CHECKS);
    }
    close(end.fd);
    return status;
}

static bool check_ending(int status, child_program program, failure *why) {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        return FAIL(why, "%s passed its time limit on this file", program.library);
    }
    if (WIFSIGNALED(status)) {
        return FAIL(why, "%s crashed on this file, or passed its memory limit (%s)",
                    program.library, strsignal(WTERMSIG(status)));
    }
    return WEXITSTATUS(status) == 0 ||
           FAIL(why, "%s failed with status %d", program.name, WEXITSTATUS(status));
}

static bool run_child(const reading *source, child_program program, const char *extension,
                      int answer) {
    pid_t child = 0;
    int error = start_child(source, program.name, extension, answer, &child);
    if (error == ENOENT) {
        return FAIL(source->why, "this format needs %s, which is not installed: %s", program.name,
                    program.remedy);
    }
    if (error) {
        return FAIL(source->why, "this format needs %s, which cannot be started: %s", program.name,
                    strerror(error));
    }
    return check_ending(await_child(child, source->file.progress, source->why), program,
                        source->why);
}

static void set_up_axis(struct asset *asset, span name) {
    static const pvy_vec3 axes[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                    {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    int place = span_place_among(name, "x y z -x -y -z");
    asset->up = place >= 0 ? axes[place] : asset->up;
}

static bool note_opened(const reading *converted, span text) {
    char numbers[48];
    snprintf(numbers, sizeof numbers, "%.*s", (int)span_length(text), text.start);
    char *rest = NULL;
    uint64_t device = strtoull(numbers, &rest, 10);
    return file_set_add(converted->side_files.opened,
                        (file_identity){device, strtoull(rest, NULL, 10)}) ||
           out_of_memory(converted->why);
}

static bool read_answer(reading *converted, child_program program) {
    line_reader lines = {.file = &converted->file};
    while (next_line(&lines)) {
        span keyword = take_word(&lines.rest);
        span text = span_trimmed(lines.rest);
        if (span_is_empty(keyword)) {
            return program.read_payload(converted);
        }
        if (span_is(keyword, "error")) {
            return FAIL(converted->why, "%s cannot read it: %.*s", program.library,
                        (int)span_length(text), text.start);
        }
        double status = 0;
        if (span_is(keyword, "ended") && take_number(&text, &status) && status >= 1 &&
            status <= UINT16_MAX && !check_ending((int)status, program, converted->why)) {
            return false;
        }
        if (span_is(keyword, "up")) {
            set_up_axis(converted->asset, text);
        } else if (span_is(keyword, "unit")) {
            converted->asset->unit = unit_by_name(text, converted->asset->unit);
        } else if (span_is(keyword, "warning")) {
            asset_warn(converted->asset, "%.*s", (int)span_length(text), text.start);
        } else if (span_is(keyword, "opened") && !note_opened(converted, text)) {
            return false;
        }
    }
    return FAIL(converted->why, "the answer of %s is cut short", program.name);
}

// Its number is above those that the child is given, even where standard input is closed.
static int create_answer(const char *name) {
    int created = memfd_create(name, MFD_CLOEXEC);
    if (created < 0 || created > ANSWER_DESCRIPTOR) {
        return created;
    }
    int moved = fcntl(created, F_DUPFD_CLOEXEC, ANSWER_DESCRIPTOR + 1);
    close(created);
    return moved;
}

bool read_through_child(reading *source, child_program program, const char *extension) {
    int answer = create_answer(program.name);
    if (answer < 0) {
        return FAIL(source->why, "%s", strerror(errno));
    }
    reading converted = *source;
    if (!run_child(source, program, extension, answer)) {
        close(answer);
        return false;
    }
    if (!input_adopt(&converted.file, answer, source->why)) {
        return false;
    }
    converted.file.progress = source->file.progress;
    bool read = read_answer(&converted, program);
    input_close(&converted.file);
    return read;
}
