#include "image/png_truecolor.h"

#include "base/array.h"
#include "base/bytes.h"

#include <endian.h>
#include <libdeflate.h>
#include <stdlib.h>

enum { SIGNATURE_SIZE = 8, CHUNK_OVERHEAD = 12 };

// What may be held whole: any picture of 2048 px a side, and up to 4096 px unless it packs too
// well.
enum { FREE_BYTES = 17 << 20, MOST_BYTES = 65 << 20, BYTES_A_BYTE = 16 };

typedef enum png_filter {
    FILTER_NONE,
    FILTER_SUB,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH
} png_filter;

// Joins the data of the IDAT chunks. Returns its size, or 0 if a chunk is cut short or damaged.
static size_t join_data(span file, char *joined) {
    size_t total = 0;
    for (file.start += SIGNATURE_SIZE; span_length(file) >= CHUNK_OVERHEAD;) {
        size_t size = be32toh(load_uint32(file.start));
        const char *type = file.start + 4;
        bool is_data = memcmp(type, "IDAT", 4) == 0;
        if (!is_data && total > 0) {
            return total;
        }
        if (size > span_length(file) - CHUNK_OVERHEAD ||
            (is_data &&
             libdeflate_crc32(0, type, 4 + size) != be32toh(load_uint32(type + 4 + size)))) {
            return 0;
        }
        memcpy(joined + total, type + 4, is_data ? size : 0);
        total += is_data ? size : 0;
        file.start += size + CHUNK_OVERHEAD;
    }
    return 0;
}

static size_t row_bytes(const filtered_rows *rows) {
    return 1 + rows->channels * (size_t)rows->size.width;
}

static void find_room(filtered_rows *rows, size_t size) {
    size_t room = rows->size.pixels ? level_bytes(&rows->size) : 0;
    rows->owned = size > room ? allocate_large(size) : NULL;
    rows->bytes = size > room ? rows->owned : (uint8_t *)rows->size.pixels + room - size;
}

bool inflate_truecolor(span file, filtered_rows *rows) {
    size_t size = row_bytes(rows) * (size_t)rows->size.height;
    if (size > MOST_BYTES || span_length(file) > MOST_BYTES ||
        size > FREE_BYTES + BYTES_A_BYTE * span_length(file)) {
        return false;
    }
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    char *joined = malloc(span_length(file));
    find_room(rows, size + 1); // A pixel is loaded as four bytes.
    bool sound = decompressor && joined && rows->bytes &&
                 libdeflate_zlib_decompress(decompressor, joined, join_data(file, joined),
                                            rows->bytes, size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(decompressor);
    free(joined);
    for (size_t start = 0; sound && start < size; start += row_bytes(rows)) {
        sound = rows->bytes[start] <= FILTER_PAETH;
    }
    if (!sound) {
        free(rows->owned);
        return false;
    }
    rows->bytes[size] = 0;
    return true;
}

// One pixel, with room for sums. Only the first four lanes are used.
typedef int16_t wide_pixel __attribute__((vector_size(16)));
typedef uint8_t pixel_bytes __attribute__((vector_size(16)));
typedef uint32_t pixel_words __attribute__((vector_size(16)));

static inline wide_pixel load_pixel(const void *bytes) {
    return (wide_pixel)__builtin_shufflevector((pixel_bytes)(pixel_words){load_uint32(bytes)},
                                               (pixel_bytes){0}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20,
                                               5, 21, 6, 22, 7, 23);
}

static inline uint32_t pack_pixel(wide_pixel pixel) {
    typedef uint8_t eight_bytes __attribute__((vector_size(8)));
    eight_bytes bytes = __builtin_convertvector(pixel, eight_bytes);
    return load_uint32(&bytes);
}

static inline wide_pixel choose(wide_pixel mask, wide_pixel if_set, wide_pixel if_clear) {
    return (if_set & mask) | (if_clear & ~mask);
}

static inline wide_pixel magnitude(wide_pixel value) {
    for (int lane = 0; lane < 8; lane++) {
        value[lane] = (int16_t)(value[lane] > (int16_t)-value[lane] ? value[lane] : -value[lane]);
    }
    return value;
}

// The neighbour that is nearest to left + above - corner. The earlier one wins a tie.
static inline wide_pixel paeth_predictor(wide_pixel left, wide_pixel above, wide_pixel corner) {
    wide_pixel to_left = magnitude(above - corner);
    wide_pixel to_above = magnitude(left - corner);
    wide_pixel to_corner = magnitude(left + (above - corner - corner));
    return choose((to_left > to_above) | (to_left > to_corner),
                  choose(to_above > to_corner, corner, above), left);
}

// `row` holds the row above, and gets this one. Inlining gives each filter a loop of its own.
__attribute__((always_inline)) static inline void
unfilter_with(png_filter filter, const uint8_t *stored, size_t channels, rgba8 *row, int width) {
    const uint32_t opaque = channels == 3 ? 0xff000000 : 0;
    wide_pixel left = {0};
    wide_pixel corner = {0};
    for (int x = 0; x < width; x++, stored += channels) {
        wide_pixel above = load_pixel(&row[x]);
        const wide_pixel predictions[] = {
            {0}, left, above, (left + above) >> 1, paeth_predictor(left, above, corner)};
        left = (load_pixel(stored) + predictions[filter]) & 0xff;
        corner = above;
        memcpy(&row[x], &(uint32_t){pack_pixel(left) | opaque}, sizeof *row);
    }
}

static void unfilter_row(const uint8_t *stored, size_t channels, rgba8 *row, int width) {
    switch (*stored++) {
    case FILTER_NONE:
        unfilter_with(FILTER_NONE, stored, channels, row, width);
        break;
    case FILTER_SUB:
        unfilter_with(FILTER_SUB, stored, channels, row, width);
        break;
    case FILTER_UP:
        unfilter_with(FILTER_UP, stored, channels, row, width);
        break;
    case FILTER_AVERAGE:
        unfilter_with(FILTER_AVERAGE, stored, channels, row, width);
        break;
    default:
        unfilter_with(FILTER_PAETH, stored, channels, row, width);
    }
}

bool unfilter_truecolor(const filtered_rows *rows, row_function *take, void *context,
                        failure *why) {
    rgba8 *row = calloc((size_t)rows->size.width, sizeof *row);
    bool read = row || out_of_memory(why);
    for (int y = 0; read && y < rows->size.height; y++) {
        unfilter_row(rows->bytes + (size_t)y * row_bytes(rows), rows->channels, row,
                     rows->size.width);
        read = take(context, row, y, rows->size, why);
    }
    free(row);
    return read;
}
