// What there is to say of one or two things that have been clicked.
#ifndef SCENE_MEASUREMENT_H
#define SCENE_MEASUREMENT_H

#include "scene/snap.h"

enum { MOST_READINGS = 10 };

typedef struct reading {
    const char *name;
    double value; // A length or a coordinate, unless it is in degrees.
    bool in_degrees, is_coordinate;
} reading;

// The first reading is the one that was most likely wanted.
typedef struct measurement {
    reading readings[MOST_READINGS];
    int count;
    pvy_vec3 from, to; // What that one spans.
    pvy_vec3
        base; // If `to` is the foot of a perpendicular, the click that it belongs to; else `to`.
} measurement;

measurement measure_one(const snap_target *target);
measurement measure_between(const snap_target *first, const snap_target *second);

#endif
