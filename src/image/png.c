#include "image/png.h"

#include <endian.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_HEADER_SIZE = 8, ROOM_FOR_CHUNKS = 128, FILTER_UP = 2, COLOR_TYPE_RGBA = 6 };

static uint8_t *put_big_endian(uint8_t *at, uint32_t number) {
    return mempcpy(at, &(uint32_t){htobe32(number)}, sizeof number);
}

// Writes the length, type and CRC around the data at `chunk + CHUNK_HEADER_SIZE`. Returns the
// chunk's end.
static uint8_t *close_chunk(uint8_t *chunk, const char type[4], size_t size) {
    uint8_t *checked = put_big_endian(chunk, (uint32_t)size);
    uint8_t *data = mempcpy(checked, type, 4);
    return put_big_endian(data + size, libdeflate_crc32(0, checked, 4 + size));
}

static uint8_t *put_header(uint8_t *at, const picture *image) {
    at = mempcpy(at, "\x89PNG\r\n\x1a\n", 8);
    uint8_t *rest = put_big_endian(put_big_endian(at + CHUNK_HEADER_SIZE, (uint32_t)image->width),
                                   (uint32_t)image->height);
    memcpy(rest, (uint8_t[]){8, COLOR_TYPE_RGBA, 0, 0, 0}, 5);
    at = close_chunk(at, "IHDR", 13);
    at[CHUNK_HEADER_SIZE] = 0; // The perceptual rendering intent.
    return close_chunk(at, "sRGB", 1);
}

// PNG's Up filter: each byte minus the byte above it.
static void filter_rows(const picture *image, uint8_t *restrict filtered) {
    size_t length = (size_t)image->width * sizeof(rgba8);
    const uint8_t *row = (const uint8_t *)image->pixels;
    *filtered = FILTER_UP;
    filtered = mempcpy(filtered + 1, row, length);
    for (int y = 1; y < image->height; y++, row += length) {
        *filtered++ = FILTER_UP;
        for (size_t i = 0; i < length; i++) {
            *filtered++ = (uint8_t)(row[length + i] - row[i]);
        }
    }
}

void *encode_png(const picture *image, size_t *size) {
    size_t filtered_size = ((size_t)image->width * sizeof(rgba8) + 1) * (size_t)image->height;
    size_t room = libdeflate_zlib_compress_bound(NULL, filtered_size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    uint8_t *filtered = malloc(filtered_size);
    uint8_t *bytes = compressor && filtered ? malloc(room + ROOM_FOR_CHUNKS) : NULL;
    if (bytes) {
        filter_rows(image, filtered);
        uint8_t *at = put_header(bytes, image);
        at = close_chunk(at, "IDAT",
                         libdeflate_zlib_compress(compressor, filtered, filtered_size,
                                                  at + CHUNK_HEADER_SIZE, room));
        *size = (size_t)(close_chunk(at, "IEND", 0) - bytes);
    }
    libdeflate_free_compressor(compressor);
    free(filtered);
    return bytes;
}
