// Conservative tests that let a pass skip a whole chunk of points.
//
// Neighbours in a vertex buffer are usually neighbours in space, so a chunk's bounding box is often
// enough. Otherwise the points are measured in single precision, with a margin for rounding. The
// tests only ever reject a chunk: every result comes from the exact pass, in doubles.
#ifndef PIVOTRY_CHUNK_H
#define PIVOTRY_CHUNK_H

#include "kernels.h"
#include "pivotry/bounds.h"

// Everything after `frame` but `largest` is in the frame of the pass.
typedef struct pvy_chunk {
    const pvy_point_set *set;
    double origin[3]; // Doubles are measured from here, so that floats can tell them apart.
    pvy_columns columns;
    const pvy_kernels *kernels;
    pvy_mat4 frame;  // From the columns to the frame of the pass.
    pvy_mat4 spread; // The absolute values of `frame`, to transform a box's half size.
    double scale;    // The frame's largest entry, ignoring its translation.
    pvy_vec3 center, half_size;
    double largest; // The largest magnitude in the columns.
} pvy_chunk;

// `frame` is from the stored coordinates, and `nearby` is one of the set's points as it is stored.
void pvy_chunk_begin(pvy_chunk *chunk, const pvy_point_set *set, pvy_mat4 frame, pvy_vec3 nearby);

// Loads PVY_CHUNK_SIZE of the set's points. False if they are too large to measure in floats.
bool pvy_chunk_load(pvy_chunk *chunk, size_t first);

// Whether a point's dot product with either direction may be above its threshold.
bool pvy_chunk_may_exceed(const pvy_chunk *chunk, const pvy_vec3 directions[2],
                          const double thresholds[2]);

// An upper bound on the points' distance from `center`. A bound below `enough` may be loose; any
// other is tight, or infinite if floats cannot measure it.
double pvy_chunk_max_distance(const pvy_chunk *chunk, pvy_vec3 center, double enough);

#endif
