// The files of a picture's planes: its colours, depth, normals and part ids.
#ifndef CLI_PICTURES_PLANES_H
#define CLI_PICTURES_PLANES_H

#include "image/picture.h"
#include "render/buffers.h"

// `format` is that of the colours. Normals are a PNG, and the others are NumPy's arrays.
bool add_plane(output_set *outputs, const render_buffers *buffers, output_kind kind,
               picture_format format, const char *path, failure *why);

static inline picture colors_of(const render_buffers *buffers) {
    return (picture){buffers->width, buffers->height, buffers->planes[OUTPUT_COLOR]};
}

#endif
