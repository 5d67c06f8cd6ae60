/// Telling a model from its strays, so that a fit can ignore them.
#ifndef PIVOTRY_OUTLIERS_H
#define PIVOTRY_OUTLIERS_H

#include "pivotry/mesh.h"

#include <stdbool.h>

/// A convex region that holds the model and none of its outliers. Point a set's `inliers` at it,
/// and bounds, fits, the controller and pvy_measure_shape skip the set's points outside it. Find it
/// again when the meshes change.
struct pvy_inliers {
    bool has_outliers; ///< If not, no point is skipped.
    pvy_box box;       ///< The box around the inliers.
    pvy_vec3 ground;   ///< From an ignored ground plane toward the model: an axis, or else zero.
    double region[32]; ///< Private.
    double reserved[8];
};

/// Finds the model among far points, a haze of noise, stray triangles, and a flat ground plane of
/// four or more times its width. What is joined to the model, and any separate part that is more
/// than a speck, stays with it. So does everything, unless ignoring the rest would shrink the box
/// by a tenth. The meshes' own `inliers` are not read. Returns PVY_EMPTY if no vertex is finite.
PVY_API pvy_status pvy_find_inliers(const pvy_mesh *meshes, size_t mesh_count, void *scratch,
                                    size_t scratch_size, pvy_inliers *inliers);

#endif
