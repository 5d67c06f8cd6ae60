// Fitting a scene, and the camera file.
#include "api/scene.h"
#include "formats/camera_file.h"
#include "formats/json_output.h"
#include "scene/staging.h"

#include <stdlib.h>

pvy_framing pvy_default_framing(void) {
    return (pvy_framing){.fit = pvy_default_fit_options(),
                         .min_elevation = -PVY_PI / 2,
                         .max_elevation = PVY_PI / 2};
}

static bool check_framing(const pvy_framing *framing, const pvy_camera *start, size_t count,
                          pvy_error *error) {
    pvy_camera trial = *start;
    if ((unsigned)framing->kind > PVY_FIT_COVER || (unsigned)framing->series > PVY_SERIES_AROUND) {
        return REFUSE(error, "the kind of fit or of series is not one of its values");
    }
    if (count < 1 || count > (framing->series == PVY_SERIES_NONE ? 1 : MOST_FRAMES)) {
        return REFUSE(error, "there must be one camera, or from 1 to %d in a series", MOST_FRAMES);
    }
    return (pvy_fit_sphere(&trial, (pvy_sphere){.radius = 1}, &framing->fit) == PVY_OK ||
            REFUSE(error, "the margin, insets or alignment are out of range, or leave no room")) &&
           (pvy_set_view_in_band(&trial, 0, 1, framing->min_elevation, framing->max_elevation, 0) ==
                PVY_OK ||
            REFUSE(error, "the elevations must lie between the poles, the lower first"));
}

bool pvy_fit_scene(const pvy_scene *scene, const pvy_camera *start, const pvy_framing *options,
                   pvy_camera *cameras, size_t count, pvy_error *error) {
    const pvy_framing given = options ? *options : pvy_default_framing();
    if (!scene || !cameras || pvy_check_camera(start) != PVY_OK) {
        return REFUSE(error, "the scene or a camera is null, or not valid");
    }
    const pvy_camera aimed = *start;
    const framing_settings framing = {.camera = {.start = &aimed,
                                                 .world_up = aimed.world_up,
                                                 .chooses_up = given.choose_up,
                                                 .view = {given.best_view ? (double)NAN : 0, 0}},
                                      .fit = given.kind,
                                      .has_fit = true,
                                      .ignores_outliers = given.ignore_outliers,
                                      .has_shadow = given.shadow,
                                      .fit_options = given.fit};
    const series_settings series = {
        .turntable = given.series == PVY_SERIES_TURNTABLE ? (int)count : 0,
        .around = given.series == PVY_SERIES_AROUND ? (int)count : 0,
        .elevations = {pvy_degrees(given.min_elevation), pvy_degrees(given.max_elevation)},
        .seed = given.seed};
    failure why = {0};
    return check_framing(&given, start, count, error) &&
           (stage_scene(&scene->model.scene, &scene->model.drawn, &framing, &series, cameras,
                        &(staging){0}, &why) ||
            pass_on(&why, PVY_ERROR_ARGUMENT, NULL, error));
}

bool pvy_camera_from_json(pvy_camera *camera, const char *text, size_t size, pvy_error *error) {
    if (!text || pvy_check_camera(camera) != PVY_OK) {
        return REFUSE(error, "the text or the camera is null, or not valid");
    }
    framing_settings framing = {0};
    camera_request *stored = &framing.camera;
    failure why = {0};
    pvy_camera read;
    if (!parse_camera((span){text, text + size}, stored, &why)) {
        return pass_on(&why, PVY_ERROR_FILE, "camera file", error);
    }
    if (stored->width == 0 && !check_picture_camera(camera, error)) {
        return false;
    }
    if (stored->width == 0) {
        request_size(stored, camera->width, camera->height);
    }
    if (!aim_camera(&framing, &(fit_points){.up = camera->world_up}, &read)) {
        return pass_on(&(failure){"its numbers are too large or too small"}, PVY_ERROR_FILE,
                       "camera file", error);
    }
    *camera = read;
    read.lens.near_plane = stored->planes.x;
    read.lens.far_plane = stored->planes.y;
    *camera = pvy_check_camera(&read) == PVY_OK ? read : *camera;
    return true;
}

bool pvy_camera_to_json(const pvy_camera *camera, char *text, size_t size, pvy_error *error) {
    if (!check_picture_camera(camera, error)) {
        return false;
    }
    char *written = json_to_text(camera_to_json(camera));
    bool fits = written && text && strlen(written) < size;
    if (fits) {
        memcpy(text, written, strlen(written) + 1);
    } else if (written) {
        refuse_argument(error, "the text needs %zu bytes", strlen(written) + 1);
    } else {
        lack_memory(error);
    }
    free(written);
    return fits;
}
