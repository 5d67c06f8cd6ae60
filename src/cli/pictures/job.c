#include "cli/pictures/job.h"

#include "base/hash.h"
#include "base/path.h"
#include "cli/opening.h"
#include "cli/pictures/drawing.h"
#include "cli/pictures/interruption.h"
#include "formats/3mf/thumbnail.h"
#include "formats/camera_file.h"
#include "formats/json_output.h"

#include <stdlib.h>
#include <unistd.h>

enum { MOST_TRIES = 3 };

json_t *job_result(const char *cause) {
    return json_pack("{so? sn s[]}", "error", cause ? json_text(cause) : NULL, "camera",
                     "warnings");
}

// `thumbnail` is null for the model itself.
static bool write_output(drawing *work, const bitmap *thumbnail, failure *why) {
    const char *output = work->output;
    size_t folder_length =
        work->place.frames ? strlen(output) : (size_t)(path_name(output) - output);
    failure cause = {0};
    bool written =
        (!(work->place.frames || work->place.per_model) ||
         make_folders(output, folder_length, &cause)) &&
        (thumbnail ? draw_thumbnail(work, thumbnail, &cause) : draw_output(work, &cause));
    return written || FAIL(why, "%.300s: %.200s", output, cause.message);
}

static json_t *draw_model(drawing *work, const framing_settings *framing) {
    const struct asset *asset = &work->model->scene.asset;
    failure why = {0};
    pvy_camera *cameras = calloc((size_t)camera_count(work->place.series), sizeof *cameras);
    work->cameras = cameras;
    bool drawn = cameras ? stage_scene(&work->model->scene, &work->model->drawn, framing,
                                       work->place.series, cameras, &work->stage, &why) &&
                               write_output(work, NULL, &why)
                         : out_of_memory(&why);
    json_t *result = job_result(drawn ? NULL : why.message);
    bool whole = !drawn || json_object_set_new(result, "camera", camera_to_json(cameras)) == 0;
    json_t *warnings = json_object_get(result, "warnings");
    for (size_t i = 0; i < asset->warnings.count; i++) {
        whole &= json_array_append_new(warnings, json_text(asset->warnings.items[i])) == 0;
    }
    if (drawn && !work->saw_model) {
        const char *blank =
            "the picture is blank: the model is out of view, is seen edge on or from "
            "behind, or has no area";
        whole &= json_array_append_new(warnings, json_string(blank)) == 0;
    }
    free(cameras);
    free(work->shadow);
    if (!whole) {
        json_decref(result);
        return job_result("out of memory");
    }
    return result;
}

// For a file that could not be loaded, for this cause.
static json_t *draw_embedded_picture(drawing *work, const char *path, const char *cause) {
    bitmap thumbnail;
    failure why = {0};
    if (load_3mf_thumbnail(path, (int)fmax(work->width, work->height), &thumbnail)) {
        cause = write_output(work, &thumbnail, &why) ? NULL : why.message;
    }
    image_free(&thumbnail);
    return job_result(cause);
}

static json_t *draw_file(const options *chosen, drawing *work, const char *path) {
    failure why = {0};
    if (!open_model(chosen, path, work->model, &why)) {
        // The thumbnail shows the whole file, so it cannot stand for any other scene.
        bool whole_file =
            !chosen->loading.together &&
            chosen->scene.only.count + chosen->scene.hide.count + chosen->scene.focus.count == 0;
        return chosen->pictures.embedded_picture && !work->place.frames &&
                       work->place.outputs == 1 << OUTPUT_COLOR && whole_file
                   ? draw_embedded_picture(work, path, why.message)
                   : job_result(why.message);
    }
    json_t *result = draw_model(work, &chosen->framing);
    model_free(work->model);
    return result;
}

// It differs once any of the job's models has been saved again.
static uint64_t stamp_models(const options *chosen, const char *path) {
    uint64_t stamp = 0;
    for (size_t i = 0; i < chosen->scene_files.count || i == 0; i++) {
        struct stat status = {0};
        stat(chosen->scene_files.count > 0 ? chosen->scene_files.items[i] : path, &status);
        const uint64_t facts[] = {stamp, status.st_ino, (uint64_t)status.st_size,
                                  (uint64_t)status.st_mtim.tv_sec,
                                  (uint64_t)status.st_mtim.tv_nsec};
        stamp = hash_bytes(facts, sizeof facts);
    }
    return stamp;
}

// They may be the user's own, and so stay.
static void warn_of_strangers(const drawing *work, json_t *warnings) {
    char paths[OUTPUT_KINDS + 1][PATH_MAX];
    for (output_kind kind = 0; kind < OUTPUT_KINDS; kind++) {
        int first_unwritten = has_output(work->place, kind) ? camera_count(work->place.series) : 0;
        name_plane(work->place, work->output, first_unwritten, kind, paths[kind]);
    }
    name_series_file(work->output, COLMAP_IMAGES, paths[OUTPUT_KINDS]);
    for (size_t i = 0; i < COUNT_OF(paths) - (work->place.colmap ? 1 : 0); i++) {
        if (access(paths[i], F_OK) == 0) {
            json_array_append_new(
                warnings,
                json_sprintf(
                    "%s is not of this series, but stays: pivotry has no record of writing it",
                    path_name(paths[i])));
        }
    }
}

static json_t *commit(const drawing *work, json_t *result) {
    failure cause = {0};
    failure why = {0};
    if (!json_is_null(json_object_get(result, "error"))) {
        return result;
    }
    if (!outputs_commit(work->outputs, &cause)) {
        json_decref(result);
        record_failure(&why, "%.300s: %.200s", work->output, cause.message);
        return job_result(why.message);
    }
    if (work->place.frames) {
        warn_of_strangers(work, json_object_get(result, "warnings"));
    }
    return result;
}

// The models are looked at again after the files are written and before they take their places. A
// later save is then newer than the files, as --skip-existing needs. False if one came sooner.
static bool try_job(const options *chosen, drawing work, const char *path, json_t **result) {
    struct model model;
    file_set *files_read = chosen->loading.files_read;
    size_t read_by_all = files_read->files.count;
    output_set outputs = {.inputs = files_read, .is_series = work.place.frames};
    work.model = &model;
    work.outputs = &outputs;
    discard_on_signal(&outputs);
    uint64_t stamp = stamp_models(chosen, path);
    *result = draw_file(chosen, &work, path);
    bool current = outputs.streamed || stamp == stamp_models(chosen, path);
    *result = current ? commit(&work, *result) : *result;
    outputs_discard(&outputs);
    discard_on_signal(NULL);
    close(work.folder_lock);
    files_read->files.count = read_by_all;
    return current;
}

json_t *run_job(const options *chosen, destination place, const char *path, const char *output) {
    drawing work = {.place = place,
                    .output = output,
                    .width = chosen->framing.camera.width,
                    .height = chosen->framing.camera.height,
                    .rendering = chosen->rendering,
                    .seconds = chosen->pictures.seconds,
                    .folder_lock = -1};
    work.rendering.threads = chosen->loading.threads;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        json_t *result = NULL;
        if (try_job(chosen, work, path, &result)) {
            return result;
        }
        json_decref(result);
    }
    return job_result("keeps changing while it is being drawn");
}

bool report_job(const char *path, const json_t *result) {
    const json_t *warnings = json_object_get(result, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        report(path, "warning: %s", json_string_value(json_array_get(warnings, i)));
    }
    const char *error =
        result ? json_string_value(json_object_get(result, "error")) : "out of memory";
    if (error) {
        report(path, "%s", error);
    }
    return !error;
}
