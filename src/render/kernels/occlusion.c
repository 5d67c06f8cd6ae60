// The steps of ambient occlusion, over some rows of its grid or of the picture.
#include "render/shaders/occlusion.h"

#include "render/kernels.h"

static inline grid_cell cell_at(const occlusion_buffers *buffers, ptrdiff_t place) {
    return (grid_cell){buffers->depths + place, buffers->raw + place, buffers->stride};
}

static inline void store_cells(float *first, float_lanes values) {
    memcpy(first, &values, sizeof values);
}

void KERNEL(find_occlusion)(const frame *view, const frame_target *target, int first_row,
                            int end_row) {
    const occlusion_buffers *buffers = target->occlusion;
    for (ptrdiff_t row = first_row; row < end_row; row++) {
        for (int column = 0; column < buffers->columns; column += LANE_COUNT) {
            ptrdiff_t place = row * buffers->stride + column;
            if (lanes_movemask(load_cells(buffers->depths + place) > 0)) {
                store_cells(buffers->raw + place,
                            raw_occlusion(view->style.screen, cell_at(buffers, place)));
            }
        }
    }
}

// Most of a convex model is in the open.
static inline bool is_near_occlusion(grid_cell cell) {
    float_lanes sum = lanes_splat(0);
    for (int y = -2; y <= 2; y++) {
        sum += cell_occlusion(cell, -2, y) + cell_occlusion(cell, 2, y);
    }
    return lanes_movemask(sum > 0);
}

void KERNEL(blur_occlusion)(const frame *view, const frame_target *target, int first_row,
                            int end_row) {
    const occlusion_buffers *buffers = target->occlusion;
    for (ptrdiff_t row = first_row; row < end_row; row++) {
        for (int column = 0; column < buffers->columns; column += LANE_COUNT) {
            ptrdiff_t place = row * buffers->stride + column;
            grid_cell cell = cell_at(buffers, place);
            if (!lanes_movemask(cell_depth(cell, 0, 0) > 0)) {
                continue;
            }
            cell_plane plane = plane_of(view->style.screen, cell);
            store_cells(buffers->sharpness + place, depth_sharpness(plane));
            if (is_near_occlusion(cell)) {
                store_cells(buffers->blurred + place, blurred_occlusion(cell, plane));
            }
        }
    }
}

static inline vec4 four_cells(const float *first, ptrdiff_t stride) {
    return vec4(first[0], first[1], first[stride], first[stride + 1]);
}

// A pixel on an edge shows two surfaces. The farther is taken to be that of the farthest cell.
static inline float pixel_occlusion(cell_quad cells, float right, float down, float depth,
                                    uint8_t in_front) {
    float nearer = upsampled_occlusion(cells, right, down, depth);
    if (in_front == UINT8_MAX) {
        return nearer;
    }
    for (int i = 0; i < 4; i++) {
        depth = cells.depths[i] > 0 ? min(depth, cells.depths[i]) : depth;
    }
    return mix(upsampled_occlusion(cells, right, down, depth), nearer, (float)in_front / UINT8_MAX);
}

static inline rgba8 dimmed(rgba8 pixel, float factor) {
    return encode_color(decode_color(pixel) * vec4(factor, factor, factor, 1));
}

// A cell's depth is that of the pixel `size / 2` from its top left.
static void occlude_row(const frame *view, const frame_target *target, int y) {
    const float faintest = 0.004F; // It changes no byte.
    const occlusion_buffers *buffers = target->occlusion;
    int size = (int)view->style.screen.cell_size;
    int shifted = y + size - size / 2; // One cell more, so that it is not negative.
    int row = shifted / size - 1;
    float down = (float)(shifted % size) / (float)size;
    ptrdiff_t row_start = (ptrdiff_t)y * view->width;
    for (int column = -1; column < buffers->columns; column++) {
        ptrdiff_t place = row * buffers->stride + column;
        vec4 occlusion = four_cells(buffers->blurred + place, buffers->stride);
        if (occlusion[0] + occlusion[1] + occlusion[2] + occlusion[3] < faintest) {
            continue;
        }
        cell_quad cells = {four_cells(buffers->depths + place, buffers->stride),
                           four_cells(buffers->sharpness + place, buffers->stride), occlusion};
        int left = column * size + size / 2;
        for (int x = left > 0 ? left : 0; x < left + size && x < view->width; x++) {
            occlusion_weights weights = buffers->weights[row_start + x];
            if (weights.occludable > 0) {
                float hidden =
                    pixel_occlusion(cells, (float)(x - left) / (float)size, down,
                                    buffers->nearest_depths[row_start + x], weights.in_front);
                target->pixels[row_start + x] =
                    dimmed(target->pixels[row_start + x],
                           1 - hidden * (float)weights.occludable * (1.0F / UINT8_MAX));
            }
        }
    }
}

void KERNEL(apply_occlusion)(const frame *view, const frame_target *target, int first_row,
                             int end_row) {
    for (int y = first_row; y < end_row; y++) {
        occlude_row(view, target, y);
    }
}
