// A matcap: a material's colour for every normal. It shades a dense mesh far sooner than the
// reflectance model could, wherever the colour depends on nothing else.
#ifndef RENDER_MATCAP_H
#define RENDER_MATCAP_H

#include "render/look.h"

enum {
    MATCAP_SIDE = 65,
    MATCAP_TEXELS = MATCAP_SIDE * MATCAP_SIDE,
    MOST_MATCAPS = 15,
    NO_MATCAP = 0
};

// A frame's matcaps, which count from 1. Zero-initialise it.
typedef struct matcap_set {
    int count;
    linear_color *texels;            // Each is octahedral, in view space. Released with free.
    int32_t marks[MOST_MATCAPS + 1]; // The top byte of each one's packed surfaces.
    const struct material *materials[MOST_MATCAPS + 1];
} matcap_set;

// Where a triangle's colour is: see kernels/matcaps.h. It is 0 for one with no matcap.
typedef uint32_t matcap_place;

// For a material whose only feature is WITH_LIGHT. The set must not be full. Returns its number, or
// NO_MATCAP if memory ran out.
int matcap_add(matcap_set *set, const look *style, const struct material *material);

// Each of the set's `count` * MATCAP_SIDE rows must then be filled, on any thread.
void matcap_fill_row(const matcap_set *set, const look *style, size_t number);

#endif
