// What -o means, and the names of the files that are written.
#ifndef CLI_PICTURES_DESTINATION_H
#define CLI_PICTURES_DESTINATION_H

#include "app/options.h"

#include <limits.h>

typedef struct destination {
    picture_format format;
    bool per_model; // -o is a folder, and each model has an output of its own in it.
    bool frames;    // A model's output is a folder of numbered frames, and not one file.
    const series_settings *series;
} destination;

// Fails if the call makes no sense.
bool choose_destination(const options *chosen, destination *result, failure *why);

// `name` is the model's place under the folder that it was found in. Each is false if the path
// would be too long.
bool name_output(const options *chosen, destination place, const char *name, char path[PATH_MAX]);
bool name_frame(destination place, const char *output, int frame, char path[PATH_MAX]);

// The files of one model's output, in the order in which they take their places. So the last shows
// that it is complete. The number after the frames' is that of transforms.json.
int count_output_files(destination place);
bool name_output_file(destination place, const char *output, int number, char path[PATH_MAX]);

#endif
