// A data set's transforms.json, in Nerfstudio's format.
#ifndef CLI_PICTURES_TRANSFORMS_H
#define CLI_PICTURES_TRANSFORMS_H

#include "base/output.h"
#include "cli/pictures/destination.h"

// Into the folder `output`, for the frames of these cameras.
bool add_transforms(output_set *outputs, destination place, const char *output,
                    const pvy_camera *cameras, failure *why);

#endif
