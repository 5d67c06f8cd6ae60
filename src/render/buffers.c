#include "render/buffers.h"

#include <stdlib.h>

static size_t plane_size(const render_buffers *buffers, output_kind kind) {
    return (size_t)buffers->width * (size_t)buffers->height * output_pixel_size(kind);
}

bool render_buffers_allocate(render_buffers *buffers, int width, int height, unsigned kinds) {
    *buffers = (render_buffers){.width = width, .height = height};
    bool allocated = true;
    for (output_kind kind = 0; allocated && kind < OUTPUT_KINDS; kind++) {
        if (kinds >> kind & 1) {
            buffers->planes[kind] = malloc(plane_size(buffers, kind));
            allocated = buffers->planes[kind] != NULL;
        }
    }
    return allocated;
}

void render_buffers_free(render_buffers *buffers) {
    for (output_kind kind = 0; kind < OUTPUT_KINDS; kind++) {
        free(buffers->planes[kind]);
    }
    *buffers = (render_buffers){0};
}

// An empty plane repeats these four bytes.
static rgba8 empty_bytes(output_kind kind, rgba8 background) {
    uint8_t byte = kind == OUTPUT_ID ? (uint8_t)NO_PART : 0;
    return kind == OUTPUT_COLOR ? background : (rgba8){byte, byte, byte, byte};
}

void render_buffers_clear(const render_buffers *buffers, rgba8 background) {
    for (output_kind kind = 0; kind < OUTPUT_KINDS; kind++) {
        char *bytes = buffers->planes[kind];
        rgba8 empty = empty_bytes(kind, background);
        for (size_t at = 0; bytes && at < plane_size(buffers, kind); at += sizeof empty) {
            memcpy(bytes + at, &empty, sizeof empty);
        }
    }
}

void render_buffers_paste(const render_buffers *sheet, const render_buffers *cell, int left,
                          int top) {
    for (output_kind kind = 0; kind < OUTPUT_KINDS; kind++) {
        ptrdiff_t size = (ptrdiff_t)output_pixel_size(kind);
        for (ptrdiff_t row = 0; cell->planes[kind] && row < cell->height; row++) {
            memcpy((char *)sheet->planes[kind] + ((top + row) * sheet->width + left) * size,
                   (char *)cell->planes[kind] + row * cell->width * size,
                   (size_t)(cell->width * size));
        }
    }
}

bool render_buffers_are_blank(const render_buffers *buffers, rgba8 background) {
    for (output_kind kind = 0; kind < OUTPUT_KINDS; kind++) {
        const char *bytes = buffers->planes[kind];
        rgba8 empty = empty_bytes(kind, background);
        if (bytes) {
            return memcmp(bytes, &empty, sizeof empty) == 0 &&
                   memcmp(bytes, bytes + sizeof empty, plane_size(buffers, kind) - sizeof empty) ==
                       0;
        }
    }
    return true;
}
