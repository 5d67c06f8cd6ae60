// Primitives on their way to the screen, a few hundred at a time.
#ifndef RENDER_BATCH_H
#define RENDER_BATCH_H

#include "render/clip.h"

enum { BATCH_SIZE = 256 };

// Some primitives of one draw. Kernels take them eight at a time, and so may fill the places up to
// the next multiple of eight with anything.
typedef struct batch {
    const draw *drawn;
    placement place;
    size_t count;
    uint32_t ids[BATCH_SIZE + 8];
    _Alignas(32) float x[3][BATCH_SIZE], y[3][BATCH_SIZE],
        z[3][BATCH_SIZE];               // Each corner on the screen,
    int32_t needs_clipping[BATCH_SIZE]; // unless this is -1.
} batch;

// Gets what is left of one primitive after clipping, and returns the number of its corners. `kind`
// is the draw's; given as a constant, it lets the loops be unrolled.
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
