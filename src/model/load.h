// From a file's path to a scene.
#ifndef MODEL_LOAD_H
#define MODEL_LOAD_H

#include "model/scene.h"

// The content decides the format, and the extension is a hint. On failure there is nothing to free.
bool load_scene(const char *path, scene *model, failure *why);

#endif
