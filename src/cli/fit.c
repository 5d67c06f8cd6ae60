#include "cli/commands.h"
#include "cli/opening.h"
#include "cli/result.h"
#include "formats/camera_file.h"
#include "scene/staging.h"

exit_status run_fit(const options *chosen) {
    struct model model;
    if (!open_and_report(chosen, &model)) {
        return EXIT_BAD_FILE;
    }
    pvy_camera camera;
    failure why = {0};
    bool framed = stage_scene(&model.scene, &model.drawn, &chosen->framing,
                              &chosen->pictures.series, &camera, &(staging){0}, &why);
    model_free(&model);
    if (!framed) {
        report(message_subject(chosen, chosen->files[0]), "%s", why.message);
        return EXIT_BAD_FILE;
    }
    json_t *result = camera_to_json(&camera);
    if (!chosen->json) {
        json_object_del(result, "version");
        json_object_del(result, "view_matrix");
        json_object_del(result, "projection_matrix");
    }
    return print_result(result, chosen->json);
}
