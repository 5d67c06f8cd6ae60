// The volumes that can be fitted. A fit needs only a volume's support function: its farthest point
// in a given direction.
#ifndef PIVOTRY_VOLUME_H
#define PIVOTRY_VOLUME_H

#include "scan.h"

enum { PVY_MOST_DIRECTIONS = 8 };

typedef enum pvy_volume_kind {
    PVY_VOLUME_SPHERE,
    PVY_VOLUME_BOX,
    PVY_VOLUME_POINTS,
    PVY_VOLUME_SWEPT_POINTS // The circles that points sweep about an axis through the centre.
} pvy_volume_kind;

typedef struct pvy_volume {
    pvy_volume_kind kind;
    pvy_vec3 center;
    double size;        // The box's diagonal, or the sphere's diameter.
    pvy_vec3 half_size; // Of a box.
    pvy_cloud cloud;    // Of points, measured from the centre.
    pvy_quat axes;      // Of the cloud's frame. Swept points turn about its Y.
    bool is_rough;      // Of points: the centre and the size may be those of a sample.
    bool reads_sample;  // Of points: the extremes are those of a sample.
} pvy_volume;

pvy_volume pvy_sphere_volume(pvy_sphere sphere);
pvy_volume pvy_box_volume(pvy_box box);

// `box` is the box around the sets.
pvy_volume pvy_points_volume(const pvy_point_set *sets, size_t set_count, pvy_box box);
pvy_volume pvy_swept_volume(const pvy_point_set *sets, size_t set_count, pvy_box box, pvy_vec3 up);

// For each direction, of any length, the farthest point as an offset from the centre. One pass
// over the points serves up to PVY_MOST_DIRECTIONS.
void pvy_find_extremes(const pvy_volume *volume, const pvy_vec3 *directions, int count,
                       pvy_vec3 *extremes);

// The same, and in that pass makes a rough volume exact.
void pvy_settle_volume(pvy_volume *volume, const pvy_vec3 *directions, int count,
                       pvy_vec3 *extremes);

// Returns the volume, or a fallback sphere if the volume is too small to tell from a point at its
// distance from the origin.
pvy_volume pvy_volume_or_fallback(pvy_volume volume);

#endif
