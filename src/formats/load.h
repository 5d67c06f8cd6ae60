// From a file's path to a scene.
#ifndef FORMATS_LOAD_H
#define FORMATS_LOAD_H

#include "base/input.h"
#include "scene/scene.h"

typedef struct load_settings {
    bool no_side_files;
    bool skip_textures; // Leave the textures undecoded.
    int threads;
    rgba8 plain_color;       // For what the file gives no colour, unless it is all zero.
    read_progress *progress; // Or null. It follows the reading of the file itself.
    text_list *side_paths;   // Or null. Gets every side file that was looked for, even on failure.
} load_settings;

// Whether the name is one that a model would have.
bool has_model_extension(const char *path);

// The content decides the format, and the extension is a hint. On failure there is nothing to free.
bool load_scene(const char *path, load_settings options, scene *model, failure *why);

#endif
