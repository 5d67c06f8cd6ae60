// A model as the six faces of its box see it, along a regular grid of rays. A ray meets a surface
// at the same place however that is cut into triangles.
#ifndef PIVOTRY_SHAPE_DEPTH_MAPS_H
#define PIVOTRY_SHAPE_DEPTH_MAPS_H

#include "primitives.h"

#define PVY_MAP_SIDE 48 // C++ warns of an enumerator in floating-point arithmetic.

static const float pvy_miss = 2; // The depth of a ray that meets nothing.

// The rays along axis a have their columns along axis a + 1, and their rows along axis a + 2.
typedef float pvy_map[PVY_MAP_SIDE][PVY_MAP_SIDE];

typedef struct pvy_depth_maps {
    double sides[3]; // Of the box, as fractions of its longest. None is below 0.001.
    bool of_points;  // Points and lines make up most of the model, and have no winding or layers.
    // For each face, in the order of pvy_direction: the depth of the first hit, from 0 at that face
    // to 1 at the opposite one, and whether the hit is on a backface.
    pvy_map depths[6];
    bool backfaces[6][PVY_MAP_SIDE][PVY_MAP_SIDE];
    // For each axis: how many surfaces each ray crosses, and how many crossings each slice holds.
    // A cloud has only the latter, from its density, which shows what stands inside a room.
    pvy_map layers[3];
    float slices[3][PVY_MAP_SIDE];
} pvy_depth_maps;

// `box` is the box around the meshes.
void pvy_draw_depth_maps(pvy_meshes meshes, pvy_box box, pvy_depth_maps *maps);

#endif
