// The passes of a picture: the backdrop if there is glass, the bands, and ambient occlusion.
#include "render/render.h"

#include "base/workers.h"
#include "render/backdrop.h"
#include "render/bands.h"

#include <stdlib.h>

enum { MOST_BACKDROP_PIXELS = 1 << 23 };

static bool draw_backdrop(const frame *view, const render_settings *options,
                          struct backdrop *behind) {
    double scale = fmin(sqrt(MOST_BACKDROP_PIXELS / ((double)view->width * view->height)), 1);
    pvy_camera camera = view->camera;
    camera.width = ceil(camera.width * scale);
    camera.height = ceil(camera.height * scale);
    look_settings settings = options->look;
    settings.outlines = settings.occlusion = EFFECT_OFF;
    settings.point_size *= scale;
    frame plain = {0};
    bool drawn = backdrop_allocate(behind, (int)camera.width, (int)camera.height) &&
                 frame_create(&plain, view->list, &camera, &settings, BACKDROP_FRAME) &&
                 draw_bands(&plain, options, &(frame_target){.light = behind->storage});
    frame_free(&plain);
    if (drawn) {
        backdrop_make_mipmaps(behind);
    }
    return drawn;
}

typedef struct occlusion_job {
    const frame *view;
    const frame_target *target;
    occlusion_step *step;
    int rows;
} occlusion_job;

static void run_occlusion_rows(void *context, size_t task, int worker) {
    (void)worker;
    const occlusion_job *job = context;
    int first = (int)task * BAND_HEIGHT;
    job->step(job->view, job->target, first,
              first + BAND_HEIGHT < job->rows ? first + BAND_HEIGHT : job->rows);
}

// Each step needs all of the one before.
static void add_occlusion(const frame *view, const render_settings *options,
                          const frame_target *target) {
    const kernels *code = choose_kernels(options->portable);
    occlusion_job steps[] = {{view, target, code->find_occlusion, target->occlusion->rows},
                             {view, target, code->blur_occlusion, target->occlusion->rows},
                             {view, target, code->apply_occlusion, view->height}};
    for (size_t i = 0; i < COUNT_OF(steps) && !is_cancelled(options->progress); i++) {
        run_tasks(options->threads, (size_t)(steps[i].rows + BAND_HEIGHT - 1) / BAND_HEIGHT,
                  run_occlusion_rows, &steps[i]);
    }
}

static bool draw_passes(frame *view, const render_settings *options,
                        const render_buffers *buffers) {
    struct backdrop behind = {0};
    occlusion_buffers occlusion = {0};
    frame_target target = {.pixels = buffers->planes[OUTPUT_COLOR],
                           .centers = wants_centers(buffers) ? buffers : NULL,
                           .occlusion = view->style.occlusion ? &occlusion : NULL};
    bool drawn = !view->style.has_glass || draw_backdrop(view, options, &behind);
    view->style.light.backdrop = &behind;
    view->style.light.backdrop_width = (float)behind.levels[0].width;
    view->style.light.backdrop_height = (float)behind.levels[0].height;
    drawn = drawn && (!target.occlusion || occlusion_allocate(&occlusion, &view->style.screen)) &&
            draw_bands(view, options, &target);
    if (drawn && target.occlusion) {
        add_occlusion(view, options, &target);
    }
    view->style.light.backdrop = NULL;
    free(behind.storage);
    occlusion_free(&occlusion);
    return drawn && !is_cancelled(options->progress);
}

bool render_draw_list(const draw_list *list, const pvy_camera *camera,
                      const render_settings *options, const render_buffers *buffers, failure *why) {
    frame view = {0};
    frame_purpose purpose = buffers->planes[OUTPUT_COLOR] ? PICTURE_FRAME : CENTERS_FRAME;
    bool drawn = frame_create(&view, list, camera, &options->look, purpose) &&
                 draw_passes(&view, options, buffers);
    frame_free(&view);
    return drawn || (may_go_on(options->progress, why) && out_of_memory(why));
}
