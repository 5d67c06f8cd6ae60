// From files' paths to an asset, a scene and a draw list.
#ifndef FORMATS_LOAD_H
#define FORMATS_LOAD_H

#include "base/input.h"
#include "scene/evaluate.h"

typedef struct load_settings {
    bool no_side_files;
    bool skip_textures;       // Leave them undecoded.
    bool keyframes;           // Read every animation's keyframes, even if the scene starts at rest.
    bool variants;            // Read every variant's materials, even if the scene starts with none.
    bool recolored;           // The user gives a colour, so make none up for a model that has none.
    bool together;            // Make each file a part, even if there is only one.
    bool drops_empty_section; // One that leaves nothing is then a warning, and no failure.
    int threads;
    read_progress *progress; // Or null. It follows the reading of each file itself.
    text_list *side_paths;   // Or null. Gets every side file that was looked for, even on failure.
} load_settings;

// A scene, and its draw list at the scene's own time.
struct model {
    struct scene scene;
    draw_list drawn;
};

// The content decides a file's format, and the extension is a hint. Several paths need `together`,
// and a cause then begins with the path that it is about. Fails if there is nothing to draw. On
// failure there is nothing to free.
bool load_model(const char *const *paths, size_t path_count, load_settings loading,
                const scene_settings *settings, struct model *model, failure *why);

void model_free(struct model *model);

#endif
