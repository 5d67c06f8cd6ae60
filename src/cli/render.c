#include "render/render.h"
#include "base/path.h"
#include "cli/commands.h"
#include "cli/opening.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool is_blank_picture(const picture *image, rgba8 background) {
    size_t count = (size_t)image->width * (size_t)image->height;
    return memcmp(image->pixels, &background, sizeof background) == 0 &&
           memcmp(image->pixels, image->pixels + 1, (count - 1) * sizeof background) == 0;
}

static bool draw_to_file(const options *chosen, const scene *model, const pvy_camera *camera,
                         failure *why) {
    render_options drawing = {
        .background = chosen->background, .edges = chosen->edges, .threads = chosen->threads};
    picture image = {0};
    bool written = render_scene(model, camera, &drawing, &image, why) &&
                   write_picture(&image, chosen->output, why);
    if (written && is_blank_picture(&image, chosen->background)) {
        report(chosen->files[0], "warning: the picture is blank: the model is out of view, is seen "
                                 "edge on or from behind, or has no area");
    }
    free(image.pixels);
    return written;
}

exit_status run_render(const options *chosen) {
    // This also keeps a slip such as "-o part.stl" from writing over a model.
    const char *extension = path_extension(chosen->output);
    if (extension[0] != '\0' && strcasecmp(extension, "png") != 0) {
        report(chosen->output, "the picture's name must end in .png");
        return EXIT_BAD_CALL;
    }
    if (is_same_file(chosen->output, chosen->files[0])) {
        report(chosen->output, "is the model itself, and the picture would take its place");
        return EXIT_BAD_CALL;
    }
    scene model;
    pvy_camera camera;
    if (!open_model(chosen, chosen->files[0], &model, &camera)) {
        return EXIT_BAD_FILE;
    }
    failure why = {0};
    bool written = draw_to_file(chosen, &model, &camera, &why);
    scene_free(&model);
    if (!written) {
        report(chosen->output, "%s", why.message);
    }
    return written ? EXIT_DONE : EXIT_BAD_FILE;
}
