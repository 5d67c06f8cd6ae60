#include "api/scene.h"
#include "base/workers.h"
#include "render/environment/environment.h"
#include "render/render.h"
#include "render/shadow.h"
#include "scene/staging.h"

#include <stdlib.h>

// The handle is the environment itself, under a public name.
pvy_environment *pvy_load_environment(const char *path, pvy_error *error) {
    if (!path) {
        refuse_argument(error, "the path is null");
        return NULL;
    }
    failure why = {0};
    struct environment *light = environment_load(path, usable_cores(), &why);
    if (!light) {
        pass_on(&why, PVY_ERROR_FILE, path, error);
    }
    return (pvy_environment *)light;
}

void pvy_free_environment(pvy_environment *environment) {
    environment_free((struct environment *)environment);
}

static bool take_render_options(const pvy_render_options *given, render_settings *settings,
                                pvy_error *error) {
    static const effect_choice effects[] = {[PVY_EFFECT_DEFAULT] = EFFECT_DEFAULT,
                                            [PVY_EFFECT_ON] = EFFECT_ON,
                                            [PVY_EFFECT_OFF] = EFFECT_OFF};
    if ((size_t)given->outlines >= COUNT_OF(effects) ||
        (size_t)given->ambient_occlusion >= COUNT_OF(effects)) {
        return REFUSE(error, "an effect is not one of its values");
    }
    *settings =
        (render_settings){.look = {.outlines = effects[given->outlines],
                                   .occlusion = effects[given->ambient_occlusion],
                                   .edges = given->edges,
                                   .unlit = given->unlit,
                                   .exposure = given->exposure,
                                   .point_size = given->point_size,
                                   .environment = (const struct environment *)given->environment},
                          .progress = progress_of(given->cancel)};
    return (fabs(given->exposure) <= MOST_EXPOSURE ||
            REFUSE(error, "exposure must be from -%d to %d", MOST_EXPOSURE, MOST_EXPOSURE)) &&
           (given->point_size == 0 || is_point_size(given->point_size) ||
            REFUSE(error, "point_size must be from 0.5 to %d", MOST_POINT_SIZE)) &&
           take_color_option(given->background, "background", &settings->background, error) &&
           take_threads_option(given->threads, &settings->threads, error);
}

typedef struct picture_job {
    const draw_list *drawn;
    const pvy_camera *cameras;
    const pvy_buffers *buffers;
    render_settings settings;
    atomic_bool failed;
} picture_job;

// A camera from OpenCV or glTF has no target, and its distance may be far beyond a small model. The
// near plane would then cut into a model that the eye is within.
static pvy_camera with_target_in_reach(pvy_camera camera, pvy_box box) {
    double reach =
        pvy_length(pvy_subtract(pvy_box_center(box), camera.eye)) + pvy_box_diagonal(box);
    camera.distance = reach > 1e-100 ? fmin(camera.distance, 10 * reach) : camera.distance;
    return camera;
}

static void draw_picture(void *context, size_t number, int worker) {
    (void)worker;
    picture_job *job = context;
    const pvy_camera camera = with_target_in_reach(job->cameras[number], job->drawn->box);
    const pvy_buffers *given = &job->buffers[number];
    const render_buffers buffers = {(int)camera.width,
                                    (int)camera.height,
                                    {given->color, given->depth, given->normal, given->id}};
    if (!job->failed &&
        !render_draw_list(job->drawn, &camera, &job->settings, &buffers, &(failure){0})) {
        job->failed = true;
    }
}

// With many pictures, each thread draws whole ones, and none has to wait for another.
static bool draw_pictures(picture_job *job, size_t count, failure *why) {
    int threads = job->settings.threads;
    bool by_pictures = count >= 8 * (size_t)threads;
    job->settings.threads = by_pictures ? 1 : threads;
    run_tasks(by_pictures ? threads : 1, count, draw_picture, job);
    return !job->failed || (may_go_on(job->settings.progress, why) && out_of_memory(why));
}

// Finds what the cameras share. The shadow is released with free.
static bool prepare_stage(const struct model *model, const pvy_render_options *given, pvy_vec3 up,
                          render_settings *settings, struct ground_shadow **shadow, failure *why) {
    const framing_settings framing = {.camera = {.world_up = up},
                                      .ignores_outliers = given->ignore_outliers,
                                      .has_shadow = given->shadow};
    staging stage = {0};
    bool needed = given->shadow || (given->ignore_outliers && model->drawn.counts[POINTS] > 0);
    if (needed && !stage_scene(&model->scene, &model->drawn, &framing, &(series_settings){0}, NULL,
                               &stage, why)) {
        return false;
    }
    *shadow = stage.has_ground
                  ? cast_shadow(&model->drawn, &stage.ground, settings->threads, settings->progress)
                  : NULL;
    settings->look.shadow = *shadow;
    settings->look.cue_box = stage.cue_box;
    return *shadow || !stage.has_ground ||
           (may_go_on(settings->progress, why) && out_of_memory(why));
}

bool pvy_render(const pvy_scene *scene, const pvy_camera *cameras, const pvy_buffers *buffers,
                size_t count, const pvy_render_options *options, pvy_error *error) {
    if (!scene || (count > 0 && !(cameras && buffers))) {
        return REFUSE(error, "the scene, the cameras or the buffers are null");
    }
    const pvy_render_options given = options ? *options : (pvy_render_options){0};
    picture_job job = {.drawn = &scene->model.drawn, .cameras = cameras, .buffers = buffers};
    bool valid = take_render_options(&given, &job.settings, error);
    for (size_t i = 0; valid && i < count; i++) {
        valid = check_picture_camera(&cameras[i], error);
    }
    if (!valid || count == 0) {
        return valid;
    }
    struct ground_shadow *shadow = NULL;
    failure why = {0};
    bool drawn =
        prepare_stage(&scene->model, &given, cameras->world_up, &job.settings, &shadow, &why) &&
        draw_pictures(&job, count, &why);
    free(shadow);
    return drawn || pass_on(&why, PVY_ERROR_ARGUMENT, NULL, error);
}
