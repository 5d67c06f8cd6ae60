#include "app/camera_file.h"
#include "cli/commands.h"
#include "cli/opening.h"
#include "cli/result.h"

exit_status run_fit(const options *chosen) {
    scene model;
    pvy_camera camera;
    if (!open_model(chosen, chosen->files[0], &model, &camera)) {
        return EXIT_BAD_FILE;
    }
    scene_free(&model);
    json_t *result = camera_to_json(&camera);
    if (!chosen->json) {
        json_object_del(result, "version");
        json_object_del(result, "view_matrix");
        json_object_del(result, "projection_matrix");
    }
    return print_result(result, chosen->json);
}
