// From a model and its cameras to files.
#ifndef CLI_PICTURES_DRAWING_H
#define CLI_PICTURES_DRAWING_H

#include "cli/pictures/destination.h"
#include "scene/staging.h"

typedef struct drawing {
    destination place;
    const char *output;
    output_set *outputs; // Gets the files. They are not committed.
    int width, height;
    render_settings rendering;
    double seconds;      // Of an animated picture, or 0 for the usual length.
    struct model *model; // Its draw list changes as an animation plays.
    const pvy_camera *cameras;
    staging stage;
    struct ground_shadow *shadow; // Of the pose at hand, once it is made. Released with free.
    int folder_lock; // From enter_frame_folder, or -1. Closed once the files are committed.
    bool saw_model;  // Set once a picture has anything in it.
} drawing;

bool draw_output(drawing *work, failure *why);

// Writes an image in the model's stead, scaled to fit the size that was asked for.
bool draw_thumbnail(const drawing *work, const bitmap *source, failure *why);

#endif
