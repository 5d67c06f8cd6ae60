// FBX, Collada and the long tail, which Assimp reads. It can crash, hang or eat all memory on a bad
// file, so it runs in a child, pivotry-import, which answers with a line and then GLB.
#include "formats/assimp/assimp.h"

#include "base/lines.h"
#include "base/path.h"
#include "base/sibling.h"
#include "formats/gltf/gltf.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// The extension of the formats whose content shows what they are, or null.
static const char *extension_by_content(const file_head *head) {
    span text = span_trimmed(without_byte_order_mark(head->bytes));
    span start = {text.start, span_length(text) < 1024 ? text.end : text.start + 1024};
    if (span_begins(text, "kaydara fbx binary") || span_begins(text, "; fbx")) {
        return "fbx";
    }
    if (span_begins(text, "<") && span_has(start, "<COLLADA")) {
        return "dae";
    }
    return head->is_text && span_among(peek_word(text), "off coff noff cnoff") ? "off" : NULL;
}

static bool recognize_imported(const file_head *head) {
    return extension_by_content(head) != NULL;
}

// Returns an errno.
static int start_child(const reading *source, int answer, pid_t *child) {
    char program[PATH_MAX];
    char path[PATH_MAX];
    char permission[] = {source->side_files.forbidden ? '0' : '1', '\0'};
    find_sibling_program("pivotry-import", program);
    snprintf(path, sizeof path, "%s", source->path);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, answer, IMPORT_DESCRIPTOR);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    char *arguments[] = {program, path, source->asset->format, permission, NULL};
    int error = posix_spawn(child, program, &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static bool run_child(const reading *source, int answer) {
    pid_t child = 0;
    int error = start_child(source, answer, &child);
    if (error) {
        return FAIL(source->why, "this format needs pivotry-import, which cannot be started: %s",
                    strerror(error));
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        return FAIL(source->why, "Assimp passed its time limit on this file");
    }
    if (WIFSIGNALED(status)) {
        return FAIL(source->why, "Assimp crashed on this file, or passed its memory limit (%s)",
                    strsignal(WTERMSIG(status)));
    }
    return WEXITSTATUS(status) == 0 ||
           FAIL(source->why, "pivotry-import failed with status %d", WEXITSTATUS(status));
}

// The line is "error CAUSE", or "up y" or "up z" and then perhaps a warning.
static bool read_answer(reading *converted) {
    line_reader lines = {.file = &converted->file};
    if (!next_line(&lines) || !span_is(take_word(&lines.rest), "up")) {
        span cause = span_trimmed(lines.rest);
        return FAIL(converted->why, "Assimp cannot read it: %.*s", (int)span_length(cause),
                    cause.start);
    }
    converted->asset->up =
        span_is(take_word(&lines.rest), "z") ? pvy_xyz(0, 0, 1) : pvy_xyz(0, 1, 0);
    // These have an up axis, in the file or in the specification, that Assimp respects.
    if (span_among(span_of(converted->asset->format),
                   "fbx dae zae 3ds x3d x3db lwo lws lxo ac ac3d acc "
                   "amf ase blend md2 md3 md5mesh ogex pmx")) {
        converted->asset->up_source = UP_DECLARED;
    }
    span warning = span_trimmed(lines.rest);
    if (!span_is_empty(warning)) {
        asset_warn(converted->asset, "%.*s", (int)span_length(warning), warning.start);
    }
    return read_converted_gltf(converted);
}

static bool read_imported(reading *source) {
    const char *by_content = extension_by_content(&source->head);
    char *format = source->asset->format;
    snprintf(format, sizeof source->asset->format, "%s",
             by_content ? by_content : path_extension(source->path));
    for (; *format; format++) {
        *format = (char)tolower((unsigned char)*format);
    }
    int answer = memfd_create("pivotry-import", MFD_CLOEXEC);
    if (answer < 0) {
        return FAIL(source->why, "%s", strerror(errno));
    }
    reading converted = *source;
    if (!run_child(source, answer)) {
        close(answer);
        return false;
    }
    if (!input_adopt(&converted.file, answer, source->why)) {
        return false;
    }
    bool read = read_answer(&converted);
    input_close(&converted.file);
    return read;
}

const model_format assimp_format = {
    "",
    "fbx dae zae 3ds off x x3d x3db lwo lws lxo ac ac3d acc amf ase "
    "b3d blend cob dxf iqm md2 md3 md5mesh mdl ms3d "
    "ndo nff ogex pmx q3o q3s sib smd ter xgl zgl",
    {0, 1, 0},
    UP_USUAL,
    recognize_imported,
    read_imported,
    true};
