#include "base/input.h"
#include "image/radiance.h"
#include "render/environment/environment.h"

#include <stdlib.h>

enum { SHARPEST_SIDE = 513 };

static const float brightest = 1e12F; // So that no sum of light can overflow.

static bool read_panorama(const char *path, radiance_picture *picture, failure *why) {
    input file;
    if (!input_open(&file, path, why)) {
        return false;
    }
    char *bytes = input_read_rest(&file);
    bool read = bytes && decode_radiance((span){bytes, bytes + file.size}, picture, why);
    free(bytes);
    input_close(&file);
    for (size_t i = 0; read && i < (size_t)picture->width * (size_t)picture->height; i++) {
        for (int channel = 0; channel < 3; channel++) {
            picture->texels[i][channel] = fminf(picture->texels[i][channel], brightest);
        }
    }
    return read;
}

struct environment *environment_load(const char *path, int threads, failure *why) {
    radiance_picture picture;
    if (!read_panorama(path, &picture, why)) {
        return NULL;
    }
    struct environment *light = environment_create(
        &(light_map){picture.width, picture.height, picture.texels}, SHARPEST_SIDE, threads);
    free(picture.texels);
    if (!light) {
        out_of_memory(why);
    }
    return light;
}
