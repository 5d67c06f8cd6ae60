#include "image/png_decoder.h"

#include "image/png_truecolor.h"

#include <spng.h>
#include <stdlib.h>

typedef struct png_decoder {
    spng_ctx *context;
    struct spng_ihdr header;
    // libspng takes ten times as long as this to expand indices and greys, so those come as they
    // are.
    bool has_table;
    rgba8 table[256];
} png_decoder;

// Each chunk's CRC is tested, so the checksum of what they inflate to need not be.
static bool open_png(png_decoder *png, span bytes) {
    *png = (png_decoder){.context = spng_ctx_new(SPNG_CTX_IGNORE_ADLER32)};
    return png->context &&
           spng_set_png_buffer(png->context, bytes.start, span_length(bytes)) == 0 &&
           spng_get_ihdr(png->context, &png->header) == 0;
}

bool measure_png(span bytes, image_level *size) {
    png_decoder png;
    bool read = open_png(&png, bytes);
    *size = (image_level){(int)png.header.width, (int)png.header.height, NULL};
    spng_ctx_free(png.context);
    return read;
}

static void make_table(png_decoder *png) {
    bool indexed = png->header.color_type == SPNG_COLOR_TYPE_INDEXED;
    png->has_table = indexed || (png->header.color_type == SPNG_COLOR_TYPE_GRAYSCALE &&
                                 png->header.bit_depth <= 8);
    struct spng_plte palette = {0};
    struct spng_trns clear = {0};
    spng_get_plte(png->context, &palette);
    bool has_clear = spng_get_trns(png->context, &clear) == 0;
    for (unsigned i = 0; png->has_table && i < 1U << png->header.bit_depth; i++) {
        struct spng_plte_entry entry = palette.entries[i];
        uint8_t gray = (uint8_t)(255 * i / ((1U << png->header.bit_depth) - 1));
        png->table[i] = indexed ? (rgba8){entry.red, entry.green, entry.blue, 255}
                                : (rgba8){gray, gray, gray, has_clear && i == clear.gray ? 0 : 255};
        if (indexed && i < clear.n_type3_entries) {
            png->table[i].a = clear.type3_alpha[i];
        }
    }
}

static const rgba8 *expand_row(const png_decoder *png, const uint8_t *stored, rgba8 *row) {
    if (!png->has_table) {
        return (const rgba8 *)stored;
    }
    const size_t depth = png->header.bit_depth;
    const size_t width = png->header.width;
    for (size_t x = 0, bit = 0; x < width; x++, bit += depth) {
        row[x] = png->table[(uint8_t)(stored[bit / 8] << bit % 8) >> (8 - depth)];
    }
    return row;
}

// An interlaced picture has no row that is complete before the end, and so is held whole.
static bool read_rows(const png_decoder *png, row_function *take, void *context, failure *why) {
    image_level size = {(int)png->header.width, (int)png->header.height, NULL};
    int format = png->has_table ? SPNG_FMT_PNG : SPNG_FMT_RGBA8;
    bool whole = png->header.interlace_method != SPNG_INTERLACE_NONE;
    size_t total = 0;
    if (spng_decoded_image_size(png->context, format, &total) != 0) {
        return false;
    }
    size_t stride = total / png->header.height;
    uint8_t *stored = calloc(whole ? total : stride, 1);
    rgba8 *row = calloc(png->header.width, sizeof *row);
    bool read = ((stored && row) || out_of_memory(why)) &&
                spng_decode_image(png->context, stored, total, format,
                                  SPNG_DECODE_TRNS | (whole ? 0 : SPNG_DECODE_PROGRESSIVE)) == 0;
    for (int y = 0; read && y < size.height; y++) {
        int status = whole ? 0 : spng_decode_row(png->context, stored, stride);
        read = (status == 0 || status == SPNG_EOI) &&
               take(context, expand_row(png, stored + (whole ? (size_t)y * stride : 0), row), y,
                    size, why);
    }
    free(stored);
    free(row);
    return read;
}

// The pixels are as they are stored, and no colour stands for clear.
static bool is_plain_truecolor(const png_decoder *png) {
    return (png->header.color_type == SPNG_COLOR_TYPE_TRUECOLOR ||
            png->header.color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA) &&
           png->header.bit_depth == 8 && png->header.interlace_method == SPNG_INTERLACE_NONE &&
           spng_get_trns(png->context, &(struct spng_trns){0}) == SPNG_ECHUNKAVAIL;
}

// `pixels` are null, or are where `take` puts the rows.
static bool decode(span bytes, rgba8 *pixels, row_function *take, void *context, failure *why) {
    png_decoder png;
    bool read = open_png(&png, bytes);
    filtered_rows rows = {.size = {(int)png.header.width, (int)png.header.height, pixels},
                          .channels = png.header.color_type == SPNG_COLOR_TYPE_TRUECOLOR ? 3 : 4};
    if (read && is_plain_truecolor(&png) && inflate_truecolor(bytes, &rows)) {
        read = unfilter_truecolor(&rows, take, context, why);
        free(rows.owned);
    } else if (read) {
        make_table(&png);
        read = read_rows(&png, take, context, why);
    }
    spng_ctx_free(png.context);
    return read;
}

bool decode_png_rows(span bytes, row_function *take, void *context, failure *why) {
    return decode(bytes, NULL, take, context, why);
}

static bool copy_row(void *pixels, const rgba8 *row, int y, image_level size, failure *why) {
    (void)why;
    memcpy((rgba8 *)pixels + (ptrdiff_t)y * size.width, row, (size_t)size.width * sizeof *row);
    return true;
}

bool decode_png(span bytes, rgba8 *pixels, failure *why) {
    return decode(bytes, pixels, copy_row, pixels, why);
}
