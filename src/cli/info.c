#include "app/framing.h"
#include "app/json.h"
#include "cli/commands.h"
#include "cli/opening.h"
#include "cli/result.h"

static json_t *describe(const scene *model) {
    pvy_sphere sphere = {{0, 0, 0}, 0};
    pvy_bounding_sphere(model->point_sets, model->instances.count, &sphere);
    // clang-format off
    return json_pack("{ss sI sI sI s{so so} so s{so sf} ss? ss}",
        "format", model->format,
        "triangles", (json_int_t)model->counts[TRIANGLES],
        "lines", (json_int_t)model->counts[LINES],
        "points", (json_int_t)model->counts[POINTS],
        "bounds", "min", json_vector(model->box.min), "max", json_vector(model->box.max),
        "dimensions", json_vector(pvy_subtract(model->box.max, model->box.min)),
        "sphere", "center", json_vector(sphere.center), "radius", sphere.radius,
        "unit", model->unit,
        "up", name_of_axis(model->up));
    // clang-format on
}

exit_status run_info(const options *chosen) {
    scene model;
    if (!open_model(chosen, chosen->files[0], &model, NULL)) {
        return EXIT_BAD_FILE;
    }
    json_t *result = describe(&model);
    scene_free(&model);
    return print_result(result, chosen->json);
}
