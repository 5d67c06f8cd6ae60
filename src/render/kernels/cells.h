// Reading the ambient occlusion's grid eight cells at a time, for shaders/occlusion.h.
#ifndef RENDER_KERNELS_CELLS_H
#define RENDER_KERNELS_CELLS_H

#include "render/kernels/lanes.h"

#include <stddef.h>
#include <string.h>

typedef struct grid_cell {
    const float *depths, *raw;
    ptrdiff_t stride;
} grid_cell;

static inline float_lanes load_cells(const float *first) {
    float_lanes values;
    memcpy(&values, first, sizeof values);
    return values;
}

// `x` and `y` are offsets in cells, to the right and down.
static inline float_lanes cell_depth(grid_cell cell, int x, int y) {
    return load_cells(cell.depths + y * cell.stride + x);
}

static inline float_lanes cell_occlusion(grid_cell cell, int x, int y) {
    return load_cells(cell.raw + y * cell.stride + x);
}

#endif
