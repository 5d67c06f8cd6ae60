// Where a frame's bands put their results.
#ifndef RENDER_TARGET_H
#define RENDER_TARGET_H

#include "render/buffers.h"
#include "render/look.h"

// What ambient occlusion needs to know of a pixel, since it is applied after the samples are gone.
typedef struct occlusion_weights {
    uint8_t occludable; // The fraction of its light that may be dimmed, of 255.
    uint8_t in_front;   // The fraction of its covered samples that are near the nearest, of 255.
} occlusion_weights;

typedef struct occlusion_buffers {
    int columns, rows; // Of the grid's cells.
    // Each of these points to the first cell, and has a border of empty cells all round.
    ptrdiff_t stride;
    float *depths, *raw, *blurred, *sharpness;
    float *storage;
    float *nearest_depths; // These two are for each pixel.
    occlusion_weights *weights;
} occlusion_buffers;

// False if memory ran out. The buffers must be freed either way.
bool occlusion_allocate(occlusion_buffers *buffers, const screen_metrics *screen);
void occlusion_free(occlusion_buffers *buffers);

// It has at most one of the first two.
typedef struct frame_target {
    rgba8 *pixels;
    linear_color *light;           // Premultiplied.
    occlusion_buffers *occlusion;  // Or null.
    const render_buffers *centers; // Or null. Its colours are not written.
} frame_target;

#endif
