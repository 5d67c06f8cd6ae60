// A fast, conservative test that spares a pass from reading most primitives in full. It runs in
// single precision with a margin for rounding, and only ever rejects: every result comes from the
// exact pass that follows. Without AVX2 it rejects nothing.
#ifndef PIVOTRY_SHAPE_SIEVE_H
#define PIVOTRY_SHAPE_SIEVE_H

#include "primitives.h"

typedef enum pvy_sieve_kind {
    PVY_SIEVE_GRID_LINES, // Keeps triangles that meet a line of whole numbers on two axes.
    PVY_SIEVE_OUTSIDE     // Keeps primitives that leave the grid's cell from 0 to 1.
} pvy_sieve_kind;

// On each axis, a point's grid coordinate is (point - origin) * scale. Grid lines matter only from
// 0 to 100.
typedef struct pvy_sieve {
    pvy_sieve_kind kind;
    pvy_vec3 origin, scale;
} pvy_sieve;

// Gets each primitive that is kept. False ends the pass.
typedef bool pvy_primitive_visitor(void *context, const pvy_mesh *mesh, const pvy_corners *corners);

// Visits what the sieve keeps of `count` primitives from `start` on. False if the visitor ended it.
bool pvy_sift(pvy_meshes meshes, pvy_cursor start, size_t count, const pvy_sieve *sieve,
              pvy_primitive_visitor *visit, void *context);

#endif
