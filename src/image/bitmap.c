#include "image/bitmap.h"

#include "image/decoders.h"

#include <stdlib.h>

static bool read_first_level(bitmap *image, failure *why) {
    return decode_level((span){image->encoded, image->encoded + image->encoded_size}, image->levels,
                        why);
}

bool image_measure(bitmap *image, failure *why) {
    if (!read_first_level(image, why)) {
        return false;
    }
    image_level level = image->levels[0];
    return (level.width > 0 && level.height > 0 && level.width <= MOST_IMAGE_SIDE &&
            level.height <= MOST_IMAGE_SIDE) ||
           FAIL(why, "is %dx%d pixels; the limit is %d a side", level.width, level.height,
                MOST_IMAGE_SIDE);
}

// Averages 2x2 texels in linear light. A cutout's are weighted by alpha, so that a transparent
// texel's colour does not bleed into an edge.
static rgba8 box_filter(const bitmap *image, const image_level *level, int x, int y) {
    linear_color sum = {0};
    float weights = 0;
    float alpha = 0;
    for (int i = 0; i < 4; i++) {
        int column = x + (i & 1) < level->width ? x + (i & 1) : x;
        int row = y + i / 2 < level->height ? y + i / 2 : y;
        linear_color texel =
            image_texel(image, level->pixels[(ptrdiff_t)row * level->width + column]);
        float weight = image->cutout ? texel[3] + 0.01F : 1;
        sum += texel * weight;
        weights += weight;
        alpha += texel[3];
    }
    sum /= weights;
    sum[3] = alpha / 4;
    if (!image->is_data) {
        return encode_color(sum);
    }
    sum = sum * 255 + 0.5F;
    return (rgba8){(uint8_t)sum[0], (uint8_t)sum[1], (uint8_t)sum[2], (uint8_t)sum[3]};
}

static bool make_next_mipmap(const bitmap *image, const image_level *from, image_level *to) {
    *to = (image_level){from->width > 1 ? from->width / 2 : 1,
                        from->height > 1 ? from->height / 2 : 1, NULL};
    to->pixels = malloc(level_bytes(to));
    for (int y = 0; to->pixels && y < to->height; y++) {
        for (int x = 0; x < to->width; x++) {
            // An odd size has one spare texel. Skipping it in the middle keeps both edges in place.
            int column = 2 * x + (2 * x >= to->width ? from->width & 1 : 0);
            int row = 2 * y + (2 * y >= to->height ? from->height & 1 : 0);
            to->pixels[(ptrdiff_t)y * to->width + x] = box_filter(image, from, column, row);
        }
    }
    return to->pixels != NULL;
}

static bool has_alpha(const image_level *level) {
    for (size_t i = 0; i < level_bytes(level) / sizeof(rgba8); i++) {
        if (level->pixels[i].a < 255) {
            return true;
        }
    }
    return false;
}

// Makes the picture an opaque grey one.
static void keep_channel(const image_level *level, image_channel channel, bool inverted) {
    if (channel == CHANNEL_COVERAGE) {
        channel = has_alpha(level) ? CHANNEL_ALPHA : CHANNEL_LUMINANCE;
    }
    for (size_t i = 0; channel != ALL_CHANNELS && i < level_bytes(level) / sizeof(rgba8); i++) {
        rgba8 pixel = level->pixels[i];
        uint8_t luminance = (uint8_t)((54 * pixel.r + 183 * pixel.g + 19 * pixel.b) >> 8);
        uint8_t value =
            (uint8_t[]){pixel.r, pixel.g, pixel.b, pixel.a, luminance}[channel - CHANNEL_RED];
        value = inverted ? 255 - value : value;
        level->pixels[i] = (rgba8){value, value, value, 255};
    }
}

bool image_decode(bitmap *image, failure *why) {
    image_level *level = image->levels;
    level->pixels = calloc(level_bytes(level), 1);
    bool decoded = level->pixels ? read_first_level(image, why) : out_of_memory(why);
    free(image->encoded);
    image->encoded = NULL;
    if (decoded) {
        keep_channel(level, image->channel, image->inverted);
    }
    for (; decoded && (level->width > 1 || level->height > 1); level++) {
        decoded = make_next_mipmap(image, level, level + 1) || out_of_memory(why);
    }
    image->level_count = decoded ? (int)(level - image->levels) + 1 : 0;
    return decoded;
}

void image_free(bitmap *image) {
    free(image->encoded);
    for (int level = 0; level < MOST_IMAGE_LEVELS; level++) {
        free(image->levels[level].pixels);
    }
}
