// Gathers any number of points in bounded memory, keeping their convex hull.
#ifndef GEOMETRY_ENVELOPE_H
#define GEOMETRY_ENVELOPE_H

#include "geometry/mesh.h"
#include "pivotry/bounds.h"

// Until it holds `capacity` points it keeps them all. Past that it drops inner ones. Their box
// stays exact, and none that was dropped lies further outside the hull of the rest than
// 7 / sqrt(capacity) of the box's longest side.
typedef struct envelope {
    size_t capacity; // At least 1,024. All else starts zeroed.
    ARRAY(float3) points;
    pvy_mat4 to_world; // A translation, so that floats do at map coordinates.
} envelope;

// The set must be of packed floats, with a transform. False if memory ran out.
bool envelope_add(envelope *hull, const pvy_point_set *set);

// It refers to the envelope, which must then stay where it is.
pvy_point_set envelope_points(const envelope *hull);

void envelope_free(envelope *hull);

#endif
