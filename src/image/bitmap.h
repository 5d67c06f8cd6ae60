// A texture's picture: the file's bytes at first, and then pixels with mipmaps.
#ifndef IMAGE_BITMAP_H
#define IMAGE_BITMAP_H

#include "base/color.h"
#include "base/progress.h"

#include <stddef.h>

enum { MOST_IMAGE_SIDE = 16384, MOST_IMAGE_LEVELS = 15, MOST_TEXELS = 1 << 30 };

typedef struct image_level {
    int width, height;
    rgba8 *pixels; // Row by row from the top.
} image_level;

static inline size_t level_bytes(const image_level *level) {
    return sizeof(rgba8) * (size_t)level->width * (size_t)level->height;
}

// What is kept of a picture.
typedef enum image_channel {
    ALL_CHANNELS,
    CHANNEL_RED,
    CHANNEL_GREEN,
    CHANNEL_BLUE,
    CHANNEL_ALPHA,
    CHANNEL_LUMINANCE,
    CHANNEL_COVERAGE, // The alpha if any texel is not opaque, and otherwise the luminance.
    CHANNEL_CHOICES
} image_channel;

typedef struct bitmap {
    char name[64]; // For warnings.
    bool is_data;  // The texels are linear data, not sRGB colour.
    bool cutout;   // Its alpha is coverage, so clear texels' colours stay out of its mipmaps.
    image_channel channel;
    bool inverted; // That one channel runs from 1 to 0.
    char *encoded;
    size_t encoded_size;
    int halvings; // How often it is halved as it is decoded, before the first level that is kept.
    int level_count; // 0 until it is decoded, and if that fails.
    image_level levels[MOST_IMAGE_LEVELS];
} bitmap;

// Reads the size of the picture into its first level.
bool image_measure(bitmap *image, failure *why);

// Call after image_measure. Decodes the picture, builds its mipmaps and frees the encoded bytes.
// `progress` may be null.
bool image_decode(bitmap *image, const read_progress *progress, failure *why);

// Between those two calls: the texels that its first level will have, and those that decoding holds
// for a while besides.
size_t image_kept_texels(const bitmap *image);
size_t image_scratch_texels(const bitmap *image);

// For an image whose first level has its pixels already. `progress` may be null.
bool image_make_mipmaps(bitmap *image, const read_progress *progress, failure *why);

// Whether any is not opaque.
bool has_alpha(const rgba8 *colors, size_t count);

static inline linear_color image_texel(const bitmap *image, rgba8 pixel) {
    typedef int32_t four_ints __attribute__((vector_size(16)));
    four_ints bytes = {pixel.r, pixel.g, pixel.b, pixel.a};
    return image->is_data ? __builtin_convertvector(bytes, linear_color) / 255
                          : decode_color(pixel);
}

void image_free(bitmap *image);

#endif
