// Batches of a few hundred primitives, which are projected and rasterized together.
#ifndef RENDER_BATCH_H
#define RENDER_BATCH_H

#include "render/clip.h"

enum { BATCH_SIZE = 256 };

typedef struct float_transform {
    float rows[4][4];
} float_transform;

// Primitives from one draw. Kernels process eight at a time, so they may overwrite the entries from
// `count` up to the next multiple of eight.
typedef struct batch {
    // The corners as the mesh stores them, and once they are projected in screen space.
    _Alignas(32) float x[3][BATCH_SIZE], y[3][BATCH_SIZE], z[3][BATCH_SIZE];
    // -1 if the primitive needs clipping, and its corners above are invalid.
    int32_t needs_clipping[BATCH_SIZE];
    const draw *drawn;
    placement place;
    // Kernels work in floats, which keep their precision near this point of the mesh. The two
    // transforms take offsets from it, and give lengths in units of the camera's distance.
    float3 pivot;
    float_transform to_view, to_screen;
    size_t count;
    uint32_t ids[BATCH_SIZE + 8];
    bool is_consecutive; // Each id is one more than the last.
    bool any_needs_clipping;
} batch;

// Before its first use. It is too large to be cleared.
static inline void batch_begin(batch *work) {
    work->place.placed = NULL;
    work->count = 0;
    work->is_consecutive = false;
}

// Fills in the transforms for its draw, unless they are that instance's already.
void batch_place(const frame *view, batch *work);

int batch_clip(const batch *work, size_t index, screen_point outline[MOST_CLIPPED_CORNERS]);

// Gets one primitive's corners after clipping, and returns their number. `kind` must be the draw's;
// passing it as a constant lets the compiler unroll the loop.
static inline int batch_outline(const batch *work, size_t index, primitive_kind kind,
                                screen_point outline[MOST_CLIPPED_CORNERS]) {
    for (size_t i = 0; i < kind; i++) {
        outline[i] = (screen_point){work->x[i][index], work->y[i][index], work->z[i][index]};
    }
    return work->needs_clipping[index] ? batch_clip(work, index, outline) : (int)kind;
}

#endif
