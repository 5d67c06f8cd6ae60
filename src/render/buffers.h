// What a picture can be drawn into: its colours, and what lies at each pixel's centre.
#ifndef RENDER_BUFFERS_H
#define RENDER_BUFFERS_H

#include "base/color.h"
#include "geometry/mesh.h"

typedef enum output_kind {
    OUTPUT_COLOR,  // rgba8.
    OUTPUT_DEPTH,  // A float along the view axis, or 0 for nothing.
    OUTPUT_NORMAL, // A float3 in the world, of unit length or zero.
    OUTPUT_ID,     // A part's id as an int32_t, or NO_PART.
    OUTPUT_KINDS
} output_kind;

enum { NO_PART = -1 };

// Each plane goes row by row from the top, or is null if it is not wanted.
typedef struct render_buffers {
    int width, height;
    void *planes[OUTPUT_KINDS];
} render_buffers;

static inline size_t output_pixel_size(output_kind kind) {
    return kind == OUTPUT_NORMAL ? sizeof(float3) : sizeof(int32_t);
}

static inline bool wants_centers(const render_buffers *buffers) {
    return buffers->planes[OUTPUT_DEPTH] || buffers->planes[OUTPUT_NORMAL] ||
           buffers->planes[OUTPUT_ID];
}

// `kinds` has a bit for each plane. False if memory ran out. They must be freed either way.
bool render_buffers_allocate(render_buffers *buffers, int width, int height, unsigned kinds);
void render_buffers_free(render_buffers *buffers);

// Makes them show nothing.
void render_buffers_clear(const render_buffers *buffers, rgba8 background);

// Both must have the same planes.
void render_buffers_paste(const render_buffers *sheet, const render_buffers *cell, int left,
                          int top);

// Whether the first of the planes shows nothing.
bool render_buffers_are_blank(const render_buffers *buffers, rgba8 background);

#endif
