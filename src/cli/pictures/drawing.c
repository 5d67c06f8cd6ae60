#include "cli/pictures/drawing.h"

#include "cli/pictures/cameras.h"
#include "cli/pictures/transforms.h"
#include "image/animated_webp.h"
#include "image/resize.h"
#include "render/render.h"

#include <stdlib.h>
#include <unistd.h>

// JPEG has no alpha, and what is transparent is usually seen on a white page.
static rgba8 background_of(const drawing *work) {
    rgba8 asked = work->chosen->background;
    return !is_color(asked) && work->place.format == PICTURE_JPEG ? (rgba8){255, 255, 255, 255}
                                                                  : asked;
}

static bool is_blank_picture(const picture *image, rgba8 background) {
    size_t count = (size_t)image->width * (size_t)image->height;
    return memcmp(image->pixels, &background, sizeof background) == 0 &&
           memcmp(image->pixels, image->pixels + 1, (count - 1) * sizeof background) == 0;
}

static bool draw_view(drawing *work, int number, picture *image, failure *why) {
    render_settings how = {.background = background_of(work),
                           .edges = work->chosen->edges,
                           .threads = work->chosen->threads};
    *image = (picture){0};
    bool drawn = render_scene(work->model, &work->cameras[number], &how, image, why);
    work->saw_model = work->saw_model || (drawn && !is_blank_picture(image, how.background));
    return drawn;
}

static bool write_view(drawing *work, int number, const char *path, failure *why) {
    picture image;
    bool written = draw_view(work, number, &image, why) &&
                   write_picture(&image, work->place.format, path, why);
    free(image.pixels);
    return written;
}

static void paste(picture *sheet, const picture *cell, int left, int top) {
    for (ptrdiff_t row = 0; row < cell->height; row++) {
        memcpy(&sheet->pixels[(top + row) * sheet->width + left], &cell->pixels[row * cell->width],
               (size_t)cell->width * sizeof(rgba8));
    }
}

static bool write_sheet(drawing *work, failure *why) {
    const options *chosen = work->chosen;
    sheet_layout layout = lay_out_sheet(chosen);
    size_t count = (size_t)chosen->camera.width * (size_t)chosen->camera.height;
    picture sheet = {chosen->camera.width, chosen->camera.height, malloc(count * sizeof(rgba8))};
    bool drawn = sheet.pixels || out_of_memory(why);
    for (size_t i = 0; drawn && i < count; i++) {
        sheet.pixels[i] = background_of(work);
    }
    for (int i = 0; drawn && i < chosen->pictures.view_count; i++) {
        picture cell;
        drawn = draw_view(work, i, &cell, why);
        paste(&sheet, &cell, i % layout.columns * layout.width, i / layout.columns * layout.height);
        free(cell.pixels);
    }
    drawn = drawn && write_picture(&sheet, work->place.format, work->output, why);
    free(sheet.pixels);
    return drawn;
}

static bool write_animation(drawing *work, failure *why) {
    const options *chosen = work->chosen;
    animated_webp *encoding =
        animated_webp_create(chosen->camera.width, chosen->camera.height,
                             chosen->pictures.turntable, chosen->pictures.turn_seconds);
    bool drawn = encoding || FAIL(why, "cannot encode an animation of this size");
    for (int i = 0; drawn && i < chosen->pictures.turntable; i++) {
        picture image;
        drawn = draw_view(work, i, &image, why) && animated_webp_add(encoding, &image, why);
        free(image.pixels);
    }
    drawn = drawn && animated_webp_write(encoding, work->output, why);
    animated_webp_free(encoding);
    return drawn;
}

static bool write_frames(drawing *work, failure *why) {
    const options *chosen = work->chosen;
    char path[PATH_MAX];
    // An earlier run's last file must not vouch for a mixture of old and new frames.
    if (name_last_file(chosen, work->place, work->output, path)) {
        unlink(path);
    }
    bool drawn = true;
    for (int i = 0; drawn && i < camera_count(chosen); i++) {
        drawn = name_frame(chosen, work->place, work->output, i, path)
                    ? write_view(work, i, path, why)
                    : FAIL(why, "the path is too long");
    }
    return drawn && (!chosen->pictures.around ||
                     write_transforms(chosen, work->place, work->output, work->cameras, why));
}

bool draw_output(drawing *work, failure *why) {
    if (work->place.frames) {
        return write_frames(work, why);
    }
    if (work->chosen->pictures.turntable) {
        return write_animation(work, why);
    }
    return work->chosen->pictures.view_count > 1 ? write_sheet(work, why)
                                                 : write_view(work, 0, work->output, why);
}

bool draw_thumbnail(const drawing *work, const bitmap *source, failure *why) {
    const image_level *full = &source->levels[0];
    picture image;
    bool written = resize_to_fit(&(picture){full->width, full->height, full->pixels},
                                 work->chosen->camera.width, work->chosen->camera.height, &image) ||
                   out_of_memory(why);
    if (written && is_color(background_of(work))) {
        flatten_picture(&image, background_of(work));
    }
    written = written && write_picture(&image, work->place.format, work->output, why);
    free(image.pixels);
    return written;
}
