#include "viewer/sharing.h"

#include "app/camera_file.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Inside single quotes nothing is special but the quote itself.
static void put_quoted(FILE *stream, const char *before, const char *text, const char *after) {
    fprintf(stream, "%s'", before);
    for (; *text; text++) {
        if (*text == '\'') {
            fputs("'\\''", stream);
        } else {
            fputc(*text, stream);
        }
    }
    fprintf(stream, "%s'", after);
}

static void put_color(FILE *stream, const char *option, rgba8 color) {
    if (is_color(color)) {
        fprintf(stream, " --%s '#%02x%02x%02x'", option, color.r, color.g, color.b);
    }
}

static char *camera_text(const viewer *state) {
    static const char *const derived[] = {"near", "far", "view_matrix", "projection_matrix"};
    pvy_camera camera = pvy_controller_destination(&state->controller);
    json_t *keys = camera_to_json(&camera);
    for (size_t i = 0; i < COUNT_OF(derived); i++) {
        json_object_del(keys, derived[i]);
    }
    char *text = json_dumps(keys, JSON_COMPACT);
    json_decref(keys);
    return text;
}

// The model's path is made absolute, so that the command works from any folder. A link is not
// followed, because side files are looked for beside the name.
char *render_command(const viewer *state) {
    const char *path = playlist_path(&state->files);
    char folder[PATH_MAX];
    char whole[2 * PATH_MAX];
    bool relative = path[0] != '/' && getcwd(folder, sizeof folder);
    snprintf(whole, sizeof whole, "%s%s%s", relative ? folder : "", relative ? "/" : "", path);
    char *camera = camera_text(state);
    char *line = NULL;
    size_t size = 0;
    FILE *stream = camera ? open_memstream(&line, &size) : NULL;
    if (stream) {
        put_quoted(stream, "pivotry render ", whole, "");
        put_quoted(stream, " -o ", path_name(path), ".png");
        put_color(stream, "background", viewer_background(state));
        put_color(stream, "color", state->chosen->color);
        fputs(state->switches[SHOW_EDGES] ? " --edges" : "", stream);
        fputs(state->chosen->no_external_files ? " --no-external-files" : "", stream);
        put_quoted(stream, " --camera ", camera, "");
        fclose(stream);
    }
    free(camera);
    return line;
}

void save_screenshot(viewer *state, const picture *image) {
    const char *path = playlist_path(&state->files);
    char name[NAME_MAX + 1];
    int claimed = -1;
    int number = 1;
    // Creating the file is what claims the name, so nothing can be overwritten.
    do {
        snprintf(name, sizeof name, "%.200s-%d.png", path ? path_name(path) : "pivotry", number++);
        claimed = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (claimed < 0 && errno == EEXIST);
    if (claimed < 0) {
        viewer_notify(state, "Cannot save a screenshot in the current folder: %s", strerror(errno));
        return;
    }
    close(claimed);
    failure why = {0};
    char saved[PATH_MAX];
    if (write_picture(image, PICTURE_PNG, name, &why)) {
        viewer_notify(state, "Saved %s", realpath(name, saved) ? saved : name);
    } else {
        unlink(name);
        viewer_notify(state, "%s: %s", name, why.message);
    }
}
