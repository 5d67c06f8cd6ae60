// Colours for a point cloud that has none of its own.
//
// A ramp runs between percentiles of the values, so that a few outliers do not flatten it. If the
// values are all the same, the mesh gets no colours. Each function is false if memory ran out.
#ifndef FORMATS_FALSE_COLOR_H
#define FORMATS_FALSE_COLOR_H

#include "geometry/mesh.h"

// From dark grey to light grey. There is an intensity for each position.
bool color_by_intensity(struct mesh *mesh, const float *intensities);

// From blue through green to amber.
bool color_by_height(struct mesh *mesh, pvy_vec3 up);

#endif
