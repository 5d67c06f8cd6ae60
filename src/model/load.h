// From a file's path to a scene.
#ifndef MODEL_LOAD_H
#define MODEL_LOAD_H

#include "model/scene.h"

typedef struct load_options {
    bool no_side_files;
    int texture_threads; // To decode textures with. 0 leaves them out, for when only the shape
                         // matters.
} load_options;

// The content decides the format, and the extension is a hint. On failure there is nothing to free.
bool load_scene(const char *path, load_options options, scene *model, failure *why);

#endif
