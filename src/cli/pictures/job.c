#include "cli/pictures/job.h"

#include "app/camera_file.h"
#include "app/json.h"
#include "base/output.h"
#include "base/path.h"
#include "cli/pictures/cameras.h"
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

static json_t *draw_model(drawing *work, scene *model) {
    failure why = {0};
    pvy_camera *cameras = calloc((size_t)camera_count(work->chosen), sizeof *cameras);
    work->model = model;
    work->cameras = cameras;
    bool drawn = cameras ? place_cameras(work->chosen, model, cameras, &why) &&
                               write_output(work, NULL, &why)
                         : out_of_memory(&why);
    json_t *result = job_result(drawn ? NULL : why.message);
    if (drawn) {
        json_object_set_new(result, "camera", camera_to_json(cameras));
    }
    if (drawn && !work->saw_model) {
        scene_warn(model, "the picture is blank: the model is out of view, is seen edge on or from "
                          "behind, or has no area");
    }
    for (size_t i = 0; i < model->warnings.count; i++) {
        json_array_append_new(json_object_get(result, "warnings"),
                              json_text(model->warnings.items[i]));
    }
    free(cameras);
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
    drawing work = {.chosen = chosen, .place = place, .output = output};
    scene model;
    failure why = {0};
    if (!load_scene(path, loading_for(chosen), &model, &why)) {
        return chosen->pictures.embedded_picture && !place.frames
                   ? draw_embedded_picture(&work, path, why.message)
                   : job_result(why.message);
    }
    json_t *result = draw_model(&work, &model);
    scene_free(&model);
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
