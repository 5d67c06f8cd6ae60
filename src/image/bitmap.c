#include "image/bitmap.h"

#include "image/decoders.h"
#include "image/reducer.h"

#include <stdlib.h>

static span encoded_bytes(const bitmap *image) {
    return (span){image->encoded, image->encoded + image->encoded_size};
}

bool image_measure(bitmap *image, failure *why) {
    if (!decode_level(encoded_bytes(image), image->levels, why)) {
        return false;
    }
    image_level level = image->levels[0];
    return (level.width > 0 && level.height > 0 && level.width <= MOST_IMAGE_SIDE &&
            level.height <= MOST_IMAGE_SIDE) ||
           FAIL(why, "is %dx%d pixels; the limit is %d a side", level.width, level.height,
                MOST_IMAGE_SIDE);
}

static rgba8 box_filter(const bitmap *image, const image_level *level, int x, int y) {
    texel_sum sum = {0};
    for (int i = 0; i < 4; i++) {
        int column = x + (i & 1) < level->width ? x + (i & 1) : x;
        int row = y + i / 2 < level->height ? y + i / 2 : y;
        add_texel(&sum, image, level->pixels[(ptrdiff_t)row * level->width + column]);
    }
    return mean_texel(&sum, image);
}

static image_level halved(image_level size, int halvings) {
    return (image_level){size.width >> halvings ? size.width >> halvings : 1,
                         size.height >> halvings ? size.height >> halvings : 1, NULL};
}

static bool make_next_mipmap(const bitmap *image, const image_level *from, image_level *to) {
    *to = halved(*from, 1);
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

bool has_alpha(const rgba8 *colors, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (colors[i].a < 255) {
            return true;
        }
    }
    return false;
}

// Makes the picture an opaque grey one.
static void keep_channel(const image_level *level, image_channel channel, bool inverted) {
    if (channel == CHANNEL_COVERAGE) {
        channel = has_alpha(level->pixels, level_bytes(level) / sizeof(rgba8)) ? CHANNEL_ALPHA
                                                                               : CHANNEL_LUMINANCE;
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

size_t image_kept_texels(const bitmap *image) {
    image_level kept = halved(image->levels[0], image->halvings);
    return level_bytes(&kept) / sizeof(rgba8);
}

size_t image_scratch_texels(const bitmap *image) {
    return image->halvings == 0 || decodes_by_rows(encoded_bytes(image))
               ? 0
               : level_bytes(image->levels) / sizeof(rgba8);
}

typedef struct reduction {
    reducer filter;
    const read_progress *progress;
} reduction;

static bool take_row(void *context, const rgba8 *row, int y, image_level size, failure *why) {
    reduction *work = context;
    reduce_row(&work->filter, row, y, size.width, size.height);
    return may_go_on(work->progress, why);
}

static bool read_reduced(bitmap *image, image_level full, const read_progress *progress,
                         failure *why) {
    reduction work = {{image, calloc((size_t)image->levels[0].width, sizeof(texel_sum)), false},
                      progress};
    bool read = work.filter.sums ? decode_rows(encoded_bytes(image), full, take_row, &work, why)
                                 : out_of_memory(why);
    if (image->channel == CHANNEL_COVERAGE && work.filter.has_alpha) {
        image->channel = CHANNEL_ALPHA;
    }
    free(work.filter.sums);
    return read;
}

bool image_decode(bitmap *image, const read_progress *progress, failure *why) {
    image_level *level = image->levels;
    const image_level full = *level;
    *level = halved(full, image->halvings);
    level->pixels = calloc(level_bytes(level), 1);
    bool decoded = (level->pixels || out_of_memory(why)) && may_go_on(progress, why) &&
                   (image->halvings > 0 ? read_reduced(image, full, progress, why)
                                        : decode_level(encoded_bytes(image), level, why));
    free(image->encoded);
    image->encoded = NULL;
    if (decoded) {
        keep_channel(level, image->channel, image->inverted);
    }
    return decoded && image_make_mipmaps(image, progress, why);
}

bool image_make_mipmaps(bitmap *image, const read_progress *progress, failure *why) {
    image_level *level = image->levels;
    bool made = true;
    for (; made && (level->width > 1 || level->height > 1); level++) {
        made = may_go_on(progress, why) &&
               (make_next_mipmap(image, level, level + 1) || out_of_memory(why));
    }
    image->level_count = made ? (int)(level - image->levels) + 1 : 0;
    return made;
}

void image_free(bitmap *image) {
    free(image->encoded);
    for (int level = 0; level < MOST_IMAGE_LEVELS; level++) {
        free(image->levels[level].pixels);
    }
}
