#include "render/render.h"
#include "app/opening.h"
#include "base/path.h"
#include "cli/commands.h"

#include <stdlib.h>
#include <strings.h>

static bool draw_to_file(const options *chosen, const scene *model, const pvy_camera *camera,
                         failure *why) {
    render_options drawing = {.background = chosen->background, .threads = chosen->threads};
    picture image = {0};
    bool written = render_scene(model, camera, &drawing, &image, why) &&
                   write_picture(&image, chosen->output, why);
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
