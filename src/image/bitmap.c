#include "image/bitmap.h"

#include "base/span.h"

#include <spng.h>
#include <stdlib.h>
#include <turbojpeg.h>
#include <webp/decode.h>

static size_t bytes_of(const image_level *level) {
    return sizeof(rgba8) * (size_t)level->width * (size_t)level->height;
}

// Each reader below sets the level's size, and also decodes the pixels if they are allocated.
static bool read_png(const uint8_t *bytes, size_t size, image_level *level) {
    spng_ctx *decoder = spng_ctx_new(0);
    struct spng_ihdr header = {0};
    bool read = decoder && spng_set_png_buffer(decoder, bytes, size) == 0 &&
                spng_get_ihdr(decoder, &header) == 0;
    level->width = (int)header.width;
    level->height = (int)header.height;
    read = read && (!level->pixels || spng_decode_image(decoder, level->pixels, bytes_of(level),
                                                        SPNG_FMT_RGBA8, SPNG_DECODE_TRNS) == 0);
    spng_ctx_free(decoder);
    return read;
}

// A picture that is damaged toward its end is only a warning to the decoder, and is shown.
static bool read_jpeg(const uint8_t *bytes, size_t size, image_level *level) {
    tjhandle decoder = tjInitDecompress();
    int unused[2];
    bool read = decoder && tjDecompressHeader3(decoder, bytes, size, &level->width, &level->height,
                                               &unused[0], &unused[1]) == 0;
    if (read && level->pixels &&
        tjDecompress2(decoder, bytes, size, &level->pixels->r, level->width, 0, level->height,
                      TJPF_RGBA, TJFLAG_LIMITSCANS) != 0) {
        read = tjGetErrorCode(decoder) == TJERR_WARNING;
    }
    tjDestroy(decoder);
    return read;
}

static bool read_webp(const uint8_t *bytes, size_t size, image_level *level) {
    return WebPGetInfo(bytes, size, &level->width, &level->height) &&
           (!level->pixels ||
            WebPDecodeRGBAInto(bytes, size, &level->pixels->r, bytes_of(level), 4 * level->width));
}

static bool read_first_level(bitmap *image, failure *why) {
    static const struct {
        const char *signature, *name;
        bool (*read)(const uint8_t *bytes, size_t size, image_level *level);
    } codecs[] = {
        {"\x89png", "PNG", read_png}, {"\xff\xd8", "JPEG", read_jpeg}, {"riff", "WebP", read_webp}};
    span bytes = {image->encoded, image->encoded + image->encoded_size};
    for (size_t i = 0; i < sizeof codecs / sizeof *codecs; i++) {
        if (span_begins(bytes, codecs[i].signature)) {
            return codecs[i].read((const uint8_t *)bytes.start, image->encoded_size,
                                  &image->levels[0]) ||
                   FAIL(why, "is a damaged %s picture", codecs[i].name);
        }
    }
    return FAIL(why, "is not a PNG, JPEG or WebP picture");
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
    to->pixels = malloc(bytes_of(to));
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

bool image_decode(bitmap *image, failure *why) {
    image_level *level = image->levels;
    level->pixels = calloc(bytes_of(level), 1);
    bool decoded = level->pixels ? read_first_level(image, why) : out_of_memory(why);
    free(image->encoded);
    image->encoded = NULL;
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
