// Occlusion culling against a coarse depth buffer, as in Greene, Kass and Miller (1993). It leaves
// out only what would lose the depth test at every sample, and so changes no pixel.
#ifndef RENDER_KERNELS_HIDDEN_H
#define RENDER_KERNELS_HIDDEN_H

#include "render/kernels/keys.h"

static inline bool is_hidden(const band *rows, screen_extent box) {
    if (!rows->has_cells) {
        return false;
    }
    ptrdiff_t stride = cells_across(rows->view->width);
    int first = box.left / CELL_SIDE;
    int count = box.right / CELL_SIDE - first + 1;
    int top = box.top > rows->top ? box.top : rows->top;
    int bottom = box.bottom < rows->bottom ? box.bottom : rows->bottom - 1;
    const float *start = &rows->cells[(top - rows->top) / CELL_SIDE * stride + first];
    const float *last = &rows->cells[(bottom - rows->top) / CELL_SIDE * stride + first];
    for (int column = 0; column < count; column += LANE_COUNT) {
        float_lanes farthest = lanes_load(last + column);
        for (const float *row = start; row < last; row += stride) {
            farthest = lanes_min(farthest, lanes_load(row + column));
        }
        if (lanes_movemask((farthest <= box.nearest) & (lane_numbers < count - column))) {
            return false;
        }
    }
    return true;
}

#endif
