// Telling cheaply that a run of points cannot change the outcome of a pass.
//
// Neighbours in a mesh's buffer are mostly neighbours in space, so the box around a run often
// settles it. Otherwise the points are measured in single precision, with room for its rounding.
// Either way a run is only ever ruled out: every result comes from the exact pass, in doubles.
#ifndef PIVOTRY_CHUNK_H
#define PIVOTRY_CHUNK_H

#include "kernels.h"
#include "pivotry/vector.h"

// Everything but `columns` and `largest` is in the frame of the pass.
typedef struct pvy_chunk {
    pvy_columns columns;
    const pvy_kernels *kernels;
    pvy_mat4 frame;  // From the stored points.
    pvy_mat4 spread; // The same for a box's half size.
    double scale;    // The frame's largest entry, but for its translation.
    pvy_vec3 center, half_size;
    double largest; // Of the stored coordinates.
} pvy_chunk;

void pvy_chunk_begin(pvy_chunk *chunk, pvy_mat4 frame);

// Takes the first PVY_CHUNK_SIZE of `count` points. False if they are beyond measuring in floats.
bool pvy_chunk_load(pvy_chunk *chunk, const char *points, size_t stride, size_t count);

// Whether a point's dot product with the direction may be above `threshold`.
bool pvy_chunk_may_exceed(const pvy_chunk *chunk, pvy_vec3 direction, double threshold);

// No point is farther than this from the centre. Unless it is below `enough`, the bound is tight.
double pvy_chunk_max_distance(const pvy_chunk *chunk, pvy_vec3 center, double enough);

#endif
