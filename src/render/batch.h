// Batches of a few hundred primitives, which are projected and rasterized together.
#ifndef RENDER_BATCH_H
#define RENDER_BATCH_H

#include "render/clip.h"

enum { BATCH_SIZE = 256 };

// Primitives from one draw. Kernels process eight at a time, so they may overwrite the entries from
// `count` up to the next multiple of eight.
typedef struct batch {
    const draw *drawn;
    placement place;
    size_t count;
    uint32_t ids[BATCH_SIZE + 8];
    // The corners in screen space.
    _Alignas(32) float x[3][BATCH_SIZE], y[3][BATCH_SIZE], z[3][BATCH_SIZE];
    // -1 if the primitive needs clipping, and its corners above are invalid.
    int32_t needs_clipping[BATCH_SIZE];
} batch;

// Gets one primitive's corners after clipping, and returns their number. `kind` must be the draw's;
// passing it as a constant lets the compiler unroll the loops.
static inline int batch_outline(const batch *work, size_t index, primitive_kind kind,
                                screen_point outline[MOST_CLIPPED_CORNERS]) {
    for (size_t i = 0; i < kind; i++) {
        outline[i] = (screen_point){work->x[i][index], work->y[i][index], work->z[i][index]};
    }
    if (!work->needs_clipping[index]) {
        return (int)kind;
    }
    clip_point corners[3];
    size_t first = draw_first_corner(work->drawn, work->ids[index]);
    for (size_t i = 0; i < kind; i++) {
        corners[i] =
            to_clip_point(&work->place.to_screen, mesh_position(work->drawn->mesh, first + i));
    }
    return clip_primitive(corners, kind, outline);
}

#endif
