#include "image/resize.h"

#include <stdlib.h>

// Compiled in, since one more shared library would slow every start.
#ifndef __clang_analyzer__
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#endif
#include <stb/stb_image_resize.h>

enum { CHANNELS = 4, ALPHA_CHANNEL = 3 };

bool resize_to_fit(const picture *source, int width, int height, picture *result) {
    double scale = fmin((double)width / source->width, (double)height / source->height);
    *result = (picture){(int)fmax(round(source->width * scale), 1),
                        (int)fmax(round(source->height * scale), 1), NULL};
    result->pixels = calloc((size_t)result->width * (size_t)result->height, sizeof(rgba8));
    return result->pixels &&
           stbir_resize_uint8_srgb(&source->pixels->r, source->width, source->height, 0,
                                   &result->pixels->r, result->width, result->height, 0, CHANNELS,
                                   ALPHA_CHANNEL, 0);
}

void flatten_picture(picture *image, rgba8 background) {
    linear_color behind = decode_color(background);
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        linear_color texel = decode_color(image->pixels[i]);
        linear_color opaque = {texel[0], texel[1], texel[2], 1};
        image->pixels[i] = encode_color(behind + (opaque - behind) * texel[3]);
    }
}
