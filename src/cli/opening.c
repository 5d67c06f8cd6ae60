#include "cli/opening.h"

#include "app/framing.h"
#include "formats/load.h"

bool open_model(const options *chosen, const char *path, scene *model, pvy_camera *camera) {
    failure why = {0};
    if (!load_scene(path, loading_for(chosen), model, &why) ||
        (camera && !choose_camera(chosen, model, camera, &why))) {
        report(path, "%s", why.message);
        scene_free(model);
        return false;
    }
    for (size_t i = 0; i < model->warnings.count; i++) {
        report(path, "warning: %s", model->warnings.items[i]);
    }
    return true;
}
