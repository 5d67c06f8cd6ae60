// From files' paths to an asset, a scene and a draw list.
#ifndef FORMATS_LOAD_H
#define FORMATS_LOAD_H

#include "formats/side_files.h"
#include "scene/evaluate.h"

typedef enum texture_plan {
    TEXTURES_DECODED,
    TEXTURES_DROPPED,
    TEXTURES_DEFERRED // Nothing may be drawn before model_decode_textures.
} texture_plan;

typedef struct load_settings {
    side_file_scope side_files;
    texture_plan textures;
    bool keyframes;           // Read every animation's keyframes, even if the scene starts at rest.
    bool variants;            // Read every variant's materials, even if the scene starts with none.
    bool recolored;           // The user gives a colour, so make none up for a model that has none.
    bool together;            // Make each file a part, even if there is only one.
    bool drops_empty_section; // One that leaves nothing is then a warning, and no failure.
    int threads;
    read_progress *progress; // Or null. It follows the reading of each file itself.
    text_list *side_paths;   // Or null. Gets every side file that was looked for, even on failure.
    file_set *files_read;    // Or null. Gets every file that was opened, likewise.
    span contents;           // The file's bytes, or all zero. With them, its path is only a name.
    const char *importer_folder; // With a slash at its end, or null for this program's own.
} load_settings;

// A scene, and its draw list at the scene's own time.
struct model {
    struct scene scene;
    draw_list drawn;
};

// Takes the asset over. Fails if there is nothing to draw. The model must be freed either way.
bool model_create(struct model *model, struct asset *asset, const scene_settings *settings,
                  bool drops_empty_section, failure *why);

// The content decides a file's format, and the extension is a hint. Several paths need `together`,
// and a cause then begins with the path that it is about. Fails if there is nothing to draw. On
// failure there is nothing to free.
bool load_model(const char *const *paths, size_t path_count, load_settings loading,
                const scene_settings *settings, struct model *model, failure *why);

// Decodes deferred textures, with no more detail than pixels of this area can show of the draw
// list. An area of 0 is for any pose and any camera.
bool model_decode_textures(struct model *model, double pixel_area, int threads, failure *why);

// Adds to `files_read` what loading this file might open, at less cost than a load.
void open_all_side_files(const char *path, load_settings loading);

void model_free(struct model *model);

#endif
