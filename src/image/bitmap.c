#include "image/bitmap.h"

#include "base/array.h"
#include "base/bytes.h"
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

// Two rows of a level, and the step to a texel's right neighbour, which is 0 if there is none.
typedef struct row_pair {
    const rgba8 *upper, *lower;
    ptrdiff_t right;
} row_pair;

static void halve_data(row_pair from, rgba8 *restrict to, ptrdiff_t count) {
    const uint32_t even = 0x00ff00ff; // Every other channel, so that each has room for a sum.
    for (ptrdiff_t x = 0; x < count; x++) {
        uint32_t sums[2] = {0x00020002, 0x00020002};
        const rgba8 *texels[] = {&from.upper[2 * x], &from.upper[2 * x + from.right],
                                 &from.lower[2 * x], &from.lower[2 * x + from.right]};
        for (size_t i = 0; i < COUNT_OF(texels); i++) {
            uint32_t word = 0;
            memcpy(&word, texels[i], sizeof word);
            sums[0] += word & even;
            sums[1] += word >> 8 & even;
        }
        memcpy(&to[x], &(uint32_t){(sums[0] >> 2 & even) | (sums[1] >> 2 & even) << 8}, sizeof *to);
    }
}

static rgba8 mean_of_four(const bitmap *image, const rgba8 texels[4]) {
    uint32_t first = load_uint32(texels);
    if (load_uint32(texels + 1) == first && load_uint32(texels + 2) == first &&
        load_uint32(texels + 3) == first) {
        return texels[0];
    }
    if (!image->is_data && (!image->cutout || !has_alpha(texels, 4))) {
        return encode_color((decode_color(texels[0]) + decode_color(texels[1]) +
                             decode_color(texels[2]) + decode_color(texels[3])) /
                            4);
    }
    texel_sum sum = {0};
    for (int i = 0; i < 4; i++) {
        add_texel(&sum, image, texels[i]);
    }
    return mean_texel(&sum, image);
}

// Makes `count` texels out of twice as many in each row.
static void halve_rows(const bitmap *image, row_pair from, rgba8 *to, ptrdiff_t count) {
    if (image->is_data && !image->cutout) {
        halve_data(from, to, count);
        return;
    }
    for (ptrdiff_t x = 0; x < count; x++) {
        to[x] = mean_of_four(image, (rgba8[]){from.upper[2 * x], from.upper[2 * x + from.right],
                                              from.lower[2 * x], from.lower[2 * x + from.right]});
    }
}

static image_level halved(image_level size, int halvings) {
    return (image_level){size.width >> halvings ? size.width >> halvings : 1,
                         size.height >> halvings ? size.height >> halvings : 1, NULL};
}

// An odd size has one spare texel. Skipping it in the middle keeps both edges in place.
static bool make_next_mipmap(const bitmap *image, const image_level *from, image_level *to) {
    *to = halved(*from, 1);
    to->pixels = malloc(level_bytes(to));
    const ptrdiff_t left_half = (to->width + 1) / 2;
    const ptrdiff_t skip = 2 * left_half + (from->width & 1);
    for (ptrdiff_t y = 0; to->pixels && y < to->height; y++) {
        ptrdiff_t row = 2 * y + (2 * y >= to->height ? from->height & 1 : 0);
        const rgba8 *upper = &from->pixels[row * from->width];
        const rgba8 *lower = from->height > 1 ? upper + from->width : upper;
        rgba8 *made = &to->pixels[y * to->width];
        halve_rows(image, (row_pair){upper, lower, from->width > 1}, made, left_half);
        if (to->width > left_half) {
            halve_rows(image, (row_pair){upper + skip, lower + skip, 1}, made + left_half,
                       to->width - left_half);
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
