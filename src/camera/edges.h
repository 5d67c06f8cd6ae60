// Arithmetic on a lens's four edges.
#ifndef PIVOTRY_EDGES_H
#define PIVOTRY_EDGES_H

#include "pivotry/camera.h"

static inline void pvy_scale_edges(pvy_lens *lens, double factor) {
    lens->left *= factor;
    lens->right *= factor;
    lens->bottom *= factor;
    lens->top *= factor;
}

#endif
