// What -o means, and the names of the files that are written.
#ifndef CLI_PICTURES_DESTINATION_H
#define CLI_PICTURES_DESTINATION_H

#include "app/options.h"

#include <limits.h>

typedef struct destination {
    picture_format format;
    bool per_model;   // -o is a folder, and each model has an output of its own in it.
    bool frames;      // A model's output is a folder of numbered frames, and not one file.
    unsigned outputs; // A bit for each output_kind.
    bool colmap;
    const series_settings *series;
} destination;

static inline bool has_output(destination place, output_kind kind) {
    return place.outputs >> kind & 1;
}

// What a folder of frames holds besides them.
typedef enum series_file {
    COLMAP_CAMERAS,
    COLMAP_IMAGES,
    COLMAP_POINTS,
    TRANSFORMS,
    SERIES_FILES
} series_file;
extern const char *const series_file_names[SERIES_FILES];

// Fails if the call makes no sense.
bool choose_destination(const options *chosen, destination *result, failure *why);

// `name` is the model's place under the folder that it was found in. Each is false if the path
// would be too long.
bool name_output(const options *chosen, destination place, const char *name, char path[PATH_MAX]);
bool name_plane(destination place, const char *output, int frame, output_kind kind,
                char path[PATH_MAX]);
bool name_series_file(const char *output, series_file file, char path[PATH_MAX]);

// The files of one model's output, in the order in which they take their places. So the last shows
// that it is complete.
int count_output_files(destination place);
bool name_output_file(destination place, const char *output, int number, char path[PATH_MAX]);

#endif
