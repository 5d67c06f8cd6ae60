// Opening the model that a command names, with its warnings and errors on standard error.
#ifndef CLI_OPENING_H
#define CLI_OPENING_H

#include "app/options.h"
#include "scene/scene.h"

// Also chooses the camera, unless `camera` is null. On failure there is nothing to free.
bool open_model(const options *chosen, const char *path, scene *model, pvy_camera *camera);

#endif
