#include "cli/pictures/drawing.h"

#include "cli/pictures/frame_folder.h"
#include "cli/pictures/transforms.h"
#include "image/animated_webp.h"
#include "image/resize.h"
#include "render/render.h"
#include "render/shadow.h"
#include "scene/texture_demand.h"

#include <stdlib.h>

// JPEG has no alpha, and what is transparent is usually seen on a white page.
static rgba8 background_of(const drawing *work) {
    rgba8 asked = work->rendering.background;
    return !is_color(asked) && work->place.format == PICTURE_JPEG ? (rgba8){255, 255, 255, 255}
                                                                  : asked;
}

static bool is_blank_picture(const picture *image, rgba8 background) {
    size_t count = (size_t)image->width * (size_t)image->height;
    return memcmp(image->pixels, &background, sizeof background) == 0 &&
           memcmp(image->pixels, image->pixels + 1, (count - 1) * sizeof background) == 0;
}

static bool draw_view(drawing *work, int number, picture *image, failure *why) {
    render_settings how = work->rendering;
    how.background = background_of(work);
    *image = (picture){0};
    if (work->stage.has_ground && !work->shadow) {
        work->shadow = cast_shadow(&work->model->drawn, &work->stage.ground, how.threads);
        if (!work->shadow) {
            return out_of_memory(why);
        }
    }
    how.look.shadow = work->shadow;
    how.look.cue_box = work->stage.cue_box;
    bool drawn = render_draw_list(&work->model->drawn, &work->cameras[number], &how, image, why);
    work->saw_model = work->saw_model || (drawn && !is_blank_picture(image, how.background));
    return drawn;
}

static void paste(picture *sheet, const picture *cell, int left, int top) {
    for (ptrdiff_t row = 0; row < cell->height; row++) {
        memcpy(&sheet->pixels[(top + row) * sheet->width + left], &cell->pixels[row * cell->width],
               (size_t)cell->width * sizeof(rgba8));
    }
}

static bool draw_sheet(drawing *work, picture *sheet, failure *why) {
    int view_count = work->place.series->view_count;
    sheet_layout layout = lay_out_sheet(view_count, work->width, work->height);
    size_t count = (size_t)work->width * (size_t)work->height;
    *sheet = (picture){work->width, work->height, malloc(count * sizeof(rgba8))};
    bool drawn = sheet->pixels || out_of_memory(why);
    for (size_t i = 0; drawn && i < count; i++) {
        sheet->pixels[i] = background_of(work);
    }
    for (int i = 0; drawn && i < view_count; i++) {
        picture cell;
        drawn = draw_view(work, i, &cell, why);
        paste(sheet, &cell, i % layout.columns * layout.width, i / layout.columns * layout.height);
        free(cell.pixels);
    }
    return drawn;
}

// How many frames an output has, and what happens in them.
typedef struct timeline {
    int frames;
    double seconds;
    int loops; // How often the clip plays; 0 if the pose holds still.
} timeline;

// A turn holds a whole number of loops, so that it repeats with no jump.
static bool plan_timeline(const drawing *work, timeline *plan, failure *why) {
    const double turn_seconds = 4;
    const series_settings *series = work->place.series;
    const struct scene *scene = &work->model->scene;
    double clip = scene->animation && scene->whole_clip ? scene->animation->seconds : 0;
    double asked = work->seconds > 0 ? work->seconds : turn_seconds;
    *plan = (timeline){series->turntable + series->around, asked, 0};
    if (clip > 0 && series->turntable) {
        plan->loops = (int)fmin(fmax(round(asked / clip), 1), MOST_FRAMES);
        // A loop needs some frames of its own, or the clip would flicker or seem to stand still.
        plan->loops = (int)fmin(plan->loops, fmax(floor(plan->frames / 8.0), 1));
        plan->seconds = work->seconds > 0 ? asked : plan->loops * clip;
    } else if (clip > 0 && !series->around && work->place.format == PICTURE_WEBP) {
        double seconds = work->seconds > 0 ? asked : clip;
        double frames = count_frames(seconds);
        *plan = (timeline){(int)fmin(frames, MOST_FRAMES), seconds, 1};
        return frames <= MOST_FRAMES ||
               FAIL(why, "%g s would pass the limit of %d frames: give a shorter --duration",
                    seconds, MOST_FRAMES);
    }
    return true;
}

static bool draw_frame(drawing *work, timeline plan, int frame, picture *image, failure *why) {
    struct model *model = work->model;
    const series_settings *series = work->place.series;
    *image = (picture){0};
    if (plan.loops > 0 && frame > 0) {
        double fraction = (double)((long long)frame * plan.loops % plan.frames) / plan.frames;
        draw_list_free(&model->drawn);
        free(work->shadow);
        work->shadow = NULL;
        if (!scene_evaluate(&model->scene, fraction * model->scene.animation->seconds, NULL,
                            &model->drawn, why)) {
            return false;
        }
    }
    return series->view_count > 1
               ? draw_sheet(work, image, why)
               : draw_view(work, series->turntable || series->around ? frame : 0, image, why);
}

static bool write_frame(drawing *work, timeline plan, int frame, const char *path, failure *why) {
    picture image;
    bool written = draw_frame(work, plan, frame, &image, why) &&
                   add_picture(work->outputs, &image, work->place.format, path, why);
    free(image.pixels);
    return written;
}

static bool write_animation(drawing *work, timeline plan, failure *why) {
    animated_webp *encoding =
        animated_webp_create(work->width, work->height, plan.frames, plan.seconds);
    bool drawn = encoding || FAIL(why, "cannot encode an animation of this size");
    for (int i = 0; drawn && i < plan.frames; i++) {
        picture image;
        drawn = draw_frame(work, plan, i, &image, why) && animated_webp_add(encoding, &image, why);
        free(image.pixels);
    }
    drawn = drawn && animated_webp_write(encoding, work->outputs, work->output, why);
    animated_webp_free(encoding);
    return drawn;
}

static bool write_frames(drawing *work, timeline plan, failure *why) {
    char path[PATH_MAX];
    bool drawn = enter_frame_folder(work->output, &work->folder_lock, why);
    for (int i = 0; drawn && i < plan.frames; i++) {
        drawn = name_frame(work->place, work->output, i, path)
                    ? write_frame(work, plan, i, path, why)
                    : FAIL(why, "the path is too long");
    }
    return drawn &&
           (!work->place.series->around ||
            add_transforms(work->outputs, work->place, work->output, work->cameras, why)) &&
           replace_frame_list(work->outputs, work->output, why);
}

// A clip that plays may show any part of the model at any size.
static bool decode_textures(drawing *work, timeline plan, failure *why) {
    size_t count = (size_t)camera_count(work->place.series);
    return model_decode_textures(work->model,
                                 plan.loops > 0 ? 0 : least_pixel_area(work->cameras, count),
                                 work->rendering.threads, why);
}

bool draw_output(drawing *work, failure *why) {
    timeline plan;
    if (!plan_timeline(work, &plan, why) || !decode_textures(work, plan, why)) {
        return false;
    }
    if (work->place.frames) {
        return write_frames(work, plan, why);
    }
    return plan.frames > 0 ? write_animation(work, plan, why)
                           : write_frame(work, plan, 0, work->output, why);
}

bool draw_thumbnail(const drawing *work, const bitmap *source, failure *why) {
    const image_level *full = &source->levels[0];
    picture image;
    bool written = resize_to_fit(&(picture){full->width, full->height, full->pixels}, work->width,
                                 work->height, &image) ||
                   out_of_memory(why);
    if (written && is_color(background_of(work))) {
        flatten_picture(&image, background_of(work));
    }
    written = written && add_picture(work->outputs, &image, work->place.format, work->output, why);
    free(image.pixels);
    return written;
}
