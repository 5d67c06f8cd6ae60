#include "cli/pictures/drawing.h"

#include "cli/pictures/colmap.h"
#include "cli/pictures/frame_folder.h"
#include "cli/pictures/planes.h"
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

// COLMAP's points come from the depth.
static bool allocate_buffers(const drawing *work, int width, int height, render_buffers *buffers,
                             failure *why) {
    unsigned kinds = work->place.outputs | (work->place.colmap ? 1U << OUTPUT_DEPTH : 0);
    return render_buffers_allocate(buffers, width, height, kinds) || out_of_memory(why);
}

static bool draw_view(drawing *work, int number, const render_buffers *buffers, failure *why) {
    render_settings how = work->rendering;
    how.background = background_of(work);
    if (work->stage.has_ground && !work->shadow) {
        work->shadow = cast_shadow(&work->model->drawn, &work->stage.ground, how.threads, NULL);
        if (!work->shadow) {
            return out_of_memory(why);
        }
    }
    how.look.shadow = work->shadow;
    how.look.cue_box = work->stage.cue_box;
    bool drawn = render_draw_list(&work->model->drawn, &work->cameras[number], &how, buffers, why);
    work->saw_model =
        work->saw_model || (drawn && !render_buffers_are_blank(buffers, how.background));
    return drawn;
}

static bool draw_sheet(drawing *work, const render_buffers *sheet, failure *why) {
    int view_count = work->place.series->view_count;
    sheet_layout layout = lay_out_sheet(view_count, work->width, work->height);
    render_buffers_clear(sheet, background_of(work));
    render_buffers cell;
    bool drawn = allocate_buffers(work, layout.width, layout.height, &cell, why);
    for (int i = 0; drawn && i < view_count; i++) {
        drawn = draw_view(work, i, &cell, why);
        render_buffers_paste(sheet, &cell, i % layout.columns * layout.width,
                             i / layout.columns * layout.height);
    }
    render_buffers_free(&cell);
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

static bool draw_frame(drawing *work, timeline plan, int frame, const render_buffers *buffers,
                       failure *why) {
    struct model *model = work->model;
    const series_settings *series = work->place.series;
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
               ? draw_sheet(work, buffers, why)
               : draw_view(work, series->turntable || series->around ? frame : 0, buffers, why);
}

static bool write_frame(drawing *work, timeline plan, int frame, const render_buffers *buffers,
                        failure *why) {
    char path[PATH_MAX];
    bool written = draw_frame(work, plan, frame, buffers, why);
    for (output_kind kind = 0; written && kind < OUTPUT_KINDS; kind++) {
        written = !has_output(work->place, kind) ||
                  ((name_plane(work->place, work->output, frame, kind, path) ||
                    FAIL(why, "the path is too long")) &&
                   add_plane(work->outputs, buffers, kind, work->place.format, path, why));
    }
    return written;
}

static bool write_animation(drawing *work, timeline plan, const render_buffers *buffers,
                            failure *why) {
    if (work->place.outputs != 1 << OUTPUT_COLOR) {
        return FAIL(why, "an animated picture has only colours: give --time, or no --outputs");
    }
    animated_webp *encoding =
        animated_webp_create(work->width, work->height, plan.frames, plan.seconds);
    bool drawn = encoding || FAIL(why, "cannot encode an animation of this size");
    picture image = colors_of(buffers);
    for (int i = 0; drawn && i < plan.frames; i++) {
        drawn = draw_frame(work, plan, i, buffers, why) && animated_webp_add(encoding, &image, why);
    }
    drawn = drawn && animated_webp_write(encoding, work->outputs, work->output, why);
    animated_webp_free(encoding);
    return drawn;
}

static bool write_frames(drawing *work, timeline plan, const render_buffers *buffers,
                         failure *why) {
    destination place = work->place;
    seen_points points = {0};
    bool drawn = enter_frame_folder(work->output, &work->folder_lock, why);
    for (int i = 0; drawn && i < plan.frames; i++) {
        drawn =
            write_frame(work, plan, i, buffers, why) &&
            (!place.colmap || sample_points(&points, buffers, &work->cameras[i], i, plan.frames) ||
             out_of_memory(why));
    }
    drawn = drawn &&
            (!place.colmap ||
             add_colmap_model(work->outputs, place, work->output, work->cameras, &points, why)) &&
            add_transforms(work->outputs, place, work->output, work->cameras, why) &&
            replace_frame_list(work->outputs, work->output, why);
    free(points.items);
    return drawn;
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
    render_buffers buffers;
    bool drawn = allocate_buffers(work, work->width, work->height, &buffers, why);
    if (work->place.frames) {
        drawn = drawn && write_frames(work, plan, &buffers, why);
    } else if (plan.frames > 0) {
        drawn = drawn && write_animation(work, plan, &buffers, why);
    } else {
        drawn = drawn && write_frame(work, plan, 0, &buffers, why);
    }
    render_buffers_free(&buffers);
    return drawn;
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
