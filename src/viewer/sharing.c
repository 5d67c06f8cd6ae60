#include "viewer/sharing.h"

#include "app/words.h"
#include "base/path.h"
#include "formats/camera_file.h"
#include "scene/names.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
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

// It is made absolute, so that the command works from any folder. A link is not followed, because
// side files are looked for beside the name.
static void put_path(FILE *stream, const char *option, const char *path) {
    char folder[PATH_MAX];
    char whole[2 * PATH_MAX];
    bool relative = path[0] != '/' && getcwd(folder, sizeof folder);
    snprintf(whole, sizeof whole, "%s%s%s", relative ? folder : "", relative ? "/" : "", path);
    put_quoted(stream, option, whole, "");
}

static bool names_only(const struct asset *asset, const char *name, uint32_t part) {
    uint8_t *matches = calloc(asset->parts.count, 1);
    bool only =
        matches && mark_matching_parts(asset, name, 1, matches, &(failure){0}) && matches[part];
    if (only) {
        matches[part] = 0;
        only = !memchr(matches, 1, asset->parts.count);
    }
    free(matches);
    return only;
}

// A part goes by its name where that matches no other, and else by its id. Checking a name reads
// all the parts, so only the first few are tried.
static void put_marked_parts(FILE *stream, const char *option, const struct scene *scene,
                             part_mark mark) {
    const struct asset *asset = &scene->asset;
    size_t tries = 1 + 1000000 / asset->parts.count;
    for (uint32_t id = 0; id < asset->parts.count;
         id = scene->marks[id] & mark ? asset->parts.items[id].end : id + 1) {
        name_text name;
        if (!(scene->marks[id] & mark)) {
            continue;
        }
        tries -= tries > 0 ? 1 : 0;
        if (tries == 0 || !names_only(asset, part_name(asset, id, &name), id)) {
            snprintf(name.text, sizeof name.text, "#%" PRIu32, id);
        }
        put_quoted(stream, option, name.text, "");
    }
}

static void put_scene(FILE *stream, const struct scene *scene) {
    put_marked_parts(stream, " --only ", scene, MARK_ISOLATED);
    put_marked_parts(stream, " --hide ", scene, MARK_HIDDEN);
    if (scene->animation) {
        size_t number = scene_animation_number(scene);
        name_text name;
        animation_name(&scene->asset, number, &name);
        if (find_animation(&scene->asset, name.text, &(failure){0}) != scene->animation) {
            snprintf(name.text, sizeof name.text, "%zu", number);
        }
        put_quoted(stream, " --animation ", name.text, "");
        fprintf(stream, " --time %.9g", scene->time);
    }
    if (has_section(scene->section)) {
        fprintf(stream, " --section %s=%.15g", nearest_axis(scene->section.direction)->text,
                scene->section.at);
    }
    if (scene->variant != NO_INDEX) {
        name_text name;
        put_quoted(stream, " --variant ", variant_name(&scene->asset, scene->variant, &name), "");
    }
}

static void put_effect(FILE *stream, const char *name, effect_choice choice) {
    if (choice != EFFECT_DEFAULT) {
        fprintf(stream, " --%s%s", choice == EFFECT_OFF ? "no-" : "", name);
    }
}

static void put_look(FILE *stream, const viewer *state) {
    const look_settings *settings = &state->look;
    fputs(settings->edges ? " --edges" : "", stream);
    fputs(state->switches[SHOW_SHADOW] ? " --shadow" : "", stream);
    fputs(settings->unlit ? " --unlit" : "", stream);
    put_effect(stream, "outlines", settings->outlines);
    put_effect(stream, "ambient-occlusion", settings->occlusion);
    if (settings->exposure != 0) {
        fprintf(stream, " --exposure %.9g", settings->exposure);
    }
    if (settings->point_size > 0) {
        fprintf(stream, " --point-size %.9g", settings->point_size);
    }
    if (settings->environment) {
        put_path(stream, " --environment ", state->chosen->environment_path);
    }
}

char *render_command(const viewer *state) {
    const playlist *files = &state->files;
    char *camera = camera_text(state);
    char *line = NULL;
    size_t size = 0;
    FILE *stream = camera ? open_memstream(&line, &size) : NULL;
    if (stream) {
        fputs("pivotry render", stream);
        for (size_t i = 0; i < playlist_shown_count(files); i++) {
            put_path(stream, " ", files->paths.items[files->current + i]);
        }
        fputs(files->together ? " --together" : "", stream);
        put_quoted(stream, " -o ", path_name(playlist_path(files)), ".png");
        put_scene(stream, viewer_scene(state));
        put_color(stream, "background", viewer_background(state));
        put_color(stream, "color", state->chosen->scene.color);
        put_look(stream, state);
        // The camera needs no fit, but the depth cueing of points leaves out the outliers too.
        fputs(state->shown->whole.trimmed ? " --ignore-outliers" : "", stream);
        if (state->chosen->loading.side_files != SIDE_FILES_ANY) {
            fprintf(stream, " --side-files %s",
                    side_file_words[state->chosen->loading.side_files].text);
        }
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
