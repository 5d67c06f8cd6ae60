// The convex region in a pvy_inliers: a box, with its edges and corners cut off if need be. It is a
// discrete oriented polytope with 26 faces (a 26-DOP).
#ifndef PIVOTRY_REGION_H
#define PIVOTRY_REGION_H

#include "boxes.h"
#include "pivotry/outliers.h"

#include <string.h>

enum { PVY_DIAGONALS = 10 };

typedef struct pvy_region {
    pvy_box box;
    bool is_cut; // Otherwise the diagonals' ranges are not read.
    double low[PVY_DIAGONALS], high[PVY_DIAGONALS];
} pvy_region;

// A point's coordinates along the diagonals of a cube's faces, and then along those of its body.
static inline void pvy_along_diagonals(pvy_vec3 p, double along[PVY_DIAGONALS]) {
    const double sums[PVY_DIAGONALS] = {
        p.x + p.y, p.x - p.y,       p.y + p.z,       p.y - p.z,       p.z + p.x,
        p.z - p.x, p.x + p.y + p.z, p.x + p.y - p.z, p.x - p.y + p.z, p.x - p.y - p.z};
    memcpy(along, sums, sizeof sums);
}

static inline bool pvy_region_holds(const pvy_region *region, pvy_vec3 point) {
    bool holds = pvy_box_holds(region->box, pvy_point_box(point));
    if (holds && region->is_cut) {
        double along[PVY_DIAGONALS];
        pvy_along_diagonals(point, along);
        for (int i = 0; i < PVY_DIAGONALS; i++) {
            holds &= along[i] >= region->low[i] && along[i] <= region->high[i];
        }
    }
    return holds;
}

static inline bool pvy_skips_outliers(const pvy_point_set *set) {
    return set->inliers && set->inliers->has_outliers;
}

static inline pvy_region pvy_region_of(const pvy_inliers *inliers) {
    pvy_region region;
    memcpy(&region, inliers->region, sizeof region);
    return region;
}

#endif
