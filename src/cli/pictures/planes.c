#include "cli/pictures/planes.h"

#include <stdio.h>
#include <stdlib.h>

// Version 1.0 of the .npy format: a signature, the header's length, and a Python dictionary that
// is padded so that the values are aligned.
static bool add_array(output_set *outputs, const render_buffers *buffers, output_kind kind,
                      const char *path, failure *why) {
    enum { PREFIX_SIZE = 10, HEADER_SIZE = 128 };
    size_t size = (size_t)buffers->width * (size_t)buffers->height * output_pixel_size(kind);
    char *bytes = malloc(HEADER_SIZE + size);
    if (!bytes) {
        return out_of_memory(why);
    }
    char dictionary[HEADER_SIZE - PREFIX_SIZE];
    snprintf(dictionary, sizeof dictionary,
             "{'descr': '<%c4', 'fortran_order': False, 'shape': (%d, %d)}",
             kind == OUTPUT_ID ? 'i' : 'f', buffers->height, buffers->width);
    sprintf(bytes, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, HEADER_SIZE - PREFIX_SIZE, 0,
            HEADER_SIZE - PREFIX_SIZE - 1, dictionary);
    memcpy(bytes + HEADER_SIZE, buffers->planes[kind], size);
    bool written = outputs_add(outputs, path, bytes, HEADER_SIZE + size, why);
    free(bytes);
    return written;
}

// Each byte runs from -1 to 1. Where there is no normal, the pixel is clear.
static bool add_normals(output_set *outputs, const render_buffers *buffers, const char *path,
                        failure *why) {
    size_t count = (size_t)buffers->width * (size_t)buffers->height;
    const float3 *normals = buffers->planes[OUTPUT_NORMAL];
    picture image = {buffers->width, buffers->height, calloc(count, sizeof(rgba8))};
    for (size_t i = 0; image.pixels && i < count; i++) {
        pvy_vec3 normal = widen(normals[i]);
        if (pvy_dot(normal, normal) > 0) {
            image.pixels[i] = color_from_fractions(pvy_add(normal, pvy_xyz(1, 1, 1)), 2);
        }
    }
    bool written =
        image.pixels ? add_picture(outputs, &image, PICTURE_PNG, path, why) : out_of_memory(why);
    free(image.pixels);
    return written;
}

bool add_plane(output_set *outputs, const render_buffers *buffers, output_kind kind,
               picture_format format, const char *path, failure *why) {
    if (kind == OUTPUT_COLOR) {
        picture image = colors_of(buffers);
        return add_picture(outputs, &image, format, path, why);
    }
    return kind == OUTPUT_NORMAL ? add_normals(outputs, buffers, path, why)
                                 : add_array(outputs, buffers, kind, path, why);
}
