// Axes by number, and arithmetic on boxes.
#ifndef PIVOTRY_BOXES_H
#define PIVOTRY_BOXES_H

#include "checks.h"

// `axis` is 0, 1 or 2.
static inline double pvy_component(pvy_vec3 vector, int axis) {
    const double components[3] = {vector.x, vector.y, vector.z};
    return components[axis];
}

// Directions 0 to 5 are +X, +Y, +Z, -X, -Y and -Z.
static inline pvy_vec3 pvy_direction(int direction) {
    double components[3] = {0, 0, 0};
    components[direction % 3] = direction < 3 ? 1 : -1;
    return pvy_xyz(components[0], components[1], components[2]);
}

static inline int pvy_opposite(int direction) {
    return (direction + 3) % 6;
}

static inline int pvy_nearest_direction(pvy_vec3 vector) {
    int nearest = 0;
    for (int direction = 1; direction < 6; direction++) {
        if (pvy_dot(vector, pvy_direction(direction)) > pvy_dot(vector, pvy_direction(nearest))) {
            nearest = direction;
        }
    }
    return nearest;
}

static inline pvy_box pvy_empty_box(void) {
    pvy_box box = {{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
    return box;
}

static inline pvy_box pvy_point_box(pvy_vec3 point) {
    pvy_box box = {point, point};
    return box;
}

static inline pvy_box pvy_box_union(pvy_box a, pvy_box b) {
    pvy_box box = {
        {pvy_min(a.min.x, b.min.x), pvy_min(a.min.y, b.min.y), pvy_min(a.min.z, b.min.z)},
        {pvy_max(a.max.x, b.max.x), pvy_max(a.max.y, b.max.y), pvy_max(a.max.z, b.max.z)}};
    return box;
}

static inline pvy_box pvy_padded_box(pvy_box box, double padding) {
    pvy_vec3 step = pvy_xyz(padding, padding, padding);
    pvy_box padded = {pvy_subtract(box.min, step), pvy_add(box.max, step)};
    return padded;
}

static inline pvy_vec3 pvy_box_sides(pvy_box box) {
    return pvy_subtract(box.max, box.min);
}

static inline double pvy_longest_side(pvy_box box) {
    pvy_vec3 sides = pvy_box_sides(box);
    return pvy_max(pvy_max(sides.x, sides.y), sides.z);
}

static inline bool pvy_box_holds(pvy_box outer, pvy_box inner) {
    return inner.min.x >= outer.min.x && inner.min.y >= outer.min.y && inner.min.z >= outer.min.z &&
           inner.max.x <= outer.max.x && inner.max.y <= outer.max.y && inner.max.z <= outer.max.z;
}

// The widest gap between the boxes along an axis. It is 0 or less if they meet.
static inline double pvy_box_gap(pvy_box a, pvy_box b) {
    pvy_box ahead = {b.max, a.min};
    pvy_box behind = {a.max, b.min};
    return pvy_max(pvy_longest_side(ahead), pvy_longest_side(behind));
}

#endif
