// What a pvy_shape holds, and the steps that make it.
#ifndef PIVOTRY_SHAPE_SUMMARY_H
#define PIVOTRY_SHAPE_SUMMARY_H

#include "network.h"
#include "pivotry/shape.h"

enum { PVY_HULL_POINTS = 26 };

// Lengths are fractions of the box's longest side. Faces are in the order of pvy_direction.
typedef struct pvy_summary {
    double sides[3];                // All 0 in a shape that was never measured.
    double ups[6];                  // The likelihood of each direction, times a constant.
    double fronts[6][6];            // The same for each front, given the up.
    double areas[3];                // Of the silhouette along each axis.
    double solidity[3];             // As PVY_THICKNESS.
    double relief[6];               // The fraction of each face that is neither level nor a slope.
    double backfaces[6];            // As PVY_BACKFACES.
    pvy_vec3 hull[PVY_HULL_POINTS]; // The farthest points toward a cube's faces, edges and corners.
} pvy_summary;

// The scratch memory.
typedef struct pvy_survey {
    pvy_depth_maps maps;
    pvy_measures measures;
} pvy_survey;

// pvy_measure_shape with any network. It leaves the survey in `scratch`.
pvy_status pvy_measure_shape_with(const pvy_network *network, pvy_meshes meshes, void *scratch,
                                  size_t scratch_size, pvy_shape *shape);

// False if the shape is null or was never measured.
bool pvy_open_shape(const pvy_shape *shape, pvy_summary *summary);

#endif
