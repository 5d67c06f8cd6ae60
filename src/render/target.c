#include "render/target.h"

#include <stdlib.h>

// Kernels read eight cells at a time, so the last of a row may run over its end.
enum { BORDER = MOST_OCCLUSION_RADIUS, OVERRUN = 8, GRID_COUNT = 4 };

bool occlusion_allocate(occlusion_buffers *buffers, const screen_metrics *screen) {
    size_t pixels = (size_t)screen->width * (size_t)screen->height;
    *buffers = (occlusion_buffers){.columns = (int)ceilf(screen->width / screen->cell_size),
                                   .rows = (int)ceilf(screen->height / screen->cell_size),
                                   .nearest_depths = calloc(pixels, sizeof(float)),
                                   .weights = calloc(pixels, sizeof(occlusion_weights))};
    // One row's right border is the next one's left, and one grid's lower border the next's upper.
    buffers->stride = buffers->columns + OVERRUN + BORDER;
    ptrdiff_t grid_size = buffers->stride * (buffers->rows + BORDER + 1);
    ptrdiff_t start = buffers->stride * (BORDER + 1);
    buffers->storage = calloc((size_t)(start + GRID_COUNT * grid_size), sizeof(float));
    if (buffers->storage) {
        buffers->depths = buffers->storage + start;
        buffers->raw = buffers->depths + grid_size;
        buffers->blurred = buffers->raw + grid_size;
        buffers->sharpness = buffers->blurred + grid_size;
    }
    return buffers->storage && buffers->nearest_depths && buffers->weights;
}

void occlusion_free(occlusion_buffers *buffers) {
    free(buffers->storage);
    free(buffers->nearest_depths);
    free(buffers->weights);
}
