#include "cli/pictures/job.h"

#include "app/camera_file.h"
#include "app/json.h"
#include "base/output.h"
#include "base/path.h"
#include "cli/opening.h"
#include "cli/pictures/drawing.h"
#include "formats/3mf/thumbnail.h"

#include <stdlib.h>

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
    bool drawn = cameras ? frame_model(work->model, framing, work->place.series, cameras,
                                       &work->stage, &why) &&
                               write_output(work, NULL, &why)
                         : out_of_memory(&why);
    json_t *result = job_result(drawn ? NULL : why.message);
    if (drawn) {
        json_object_set_new(result, "camera", camera_to_json(cameras));
    }
    json_t *warnings = json_object_get(result, "warnings");
    for (size_t i = 0; i < asset->warnings.count; i++) {
        json_array_append_new(warnings, json_text(asset->warnings.items[i]));
    }
    if (drawn && !work->saw_model) {
        json_array_append_new(warnings,
                              json_string("the picture is blank: the model is out of view, is seen "
                                          "edge on or from behind, or has no area"));
    }
    free(cameras);
    free(work->shadow);
    return result;
}

// For a file that could not be loaded, for this cause.
static json_t *draw_embedded_picture(drawing *work, const char *path, const char *cause) {
    bitmap thumbnail;
    failure why = {0};
    if (load_3mf_thumbnail(path, &thumbnail)) {
        cause = write_output(work, &thumbnail, &why) ? NULL : why.message;
    }
    image_free(&thumbnail);
    return job_result(cause);
}

json_t *run_job(const options *chosen, destination place, const char *path, const char *output) {
    struct model model;
    drawing work = {.place = place,
                    .output = output,
                    .width = chosen->framing.camera.width,
                    .height = chosen->framing.camera.height,
                    .rendering = chosen->rendering,
                    .seconds = chosen->pictures.seconds,
                    .model = &model};
    work.rendering.threads = chosen->loading.threads;
    failure why = {0};
    if (!open_model(chosen, path, &model, &why)) {
        // The thumbnail shows the whole file, so it cannot stand for any other scene.
        bool whole_file =
            !chosen->loading.together &&
            chosen->scene.only.count + chosen->scene.hide.count + chosen->scene.focus.count == 0;
        return chosen->pictures.embedded_picture && !place.frames && whole_file
                   ? draw_embedded_picture(&work, path, why.message)
                   : job_result(why.message);
    }
    json_t *result = draw_model(&work, &chosen->framing);
    model_free(&model);
    return result;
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
