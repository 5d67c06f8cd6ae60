// Eight triangles of a batch, one in each lane. The arithmetic is bit-identical to that of
// shapes.h, so a small triangle and a large one share an edge with no crack.
#ifndef RENDER_KERNELS_TRIANGLE_LANES_H
#define RENDER_KERNELS_TRIANGLE_LANES_H

#include "render/batch.h"
#include "render/kernels/lanes.h"

typedef struct corner_lanes {
    float_lanes x, y, z;
} corner_lanes;

typedef struct triangle_lanes {
    corner_lanes a, b, c; // From the top down.
    float_lanes long_slope, upper_slope, lower_slope;
    float_lanes depth_per_x, depth_per_y, lowest, highest;
    int_lanes ids;
} triangle_lanes;

static inline corner_lanes load_corners(const batch *work, size_t corner, size_t first) {
    return (corner_lanes){*(const float_lanes *)&work->x[corner][first],
                          *(const float_lanes *)&work->y[corner][first],
                          *(const float_lanes *)&work->z[corner][first]};
}

static inline int_lanes lanes_in_use(const batch *work, size_t first) {
    return lane_numbers < (int32_t)(work->count - first);
}

static inline void order_lanes_by_y(corner_lanes *upper, corner_lanes *lower) {
    const corner_lanes a = *upper;
    const corner_lanes b = *lower;
    int_lanes swapped = a.y > b.y;
    *upper = (corner_lanes){lanes_select(swapped, b.x, a.x), lanes_select(swapped, b.y, a.y),
                            lanes_select(swapped, b.z, a.z)};
    *lower = (corner_lanes){lanes_select(swapped, a.x, b.x), lanes_select(swapped, a.y, b.y),
                            lanes_select(swapped, a.z, b.z)};
}

static inline float_lanes signed_areas(corner_lanes a, corner_lanes b, corner_lanes c) {
    return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

static inline triangle_lanes set_up_triangles(const batch *work, size_t first) {
    corner_lanes a = load_corners(work, 0, first);
    corner_lanes b = load_corners(work, 1, first);
    corner_lanes c = load_corners(work, 2, first);
    order_lanes_by_y(&a, &b);
    order_lanes_by_y(&b, &c);
    order_lanes_by_y(&a, &b);
    float_lanes inverse_area = 1 / signed_areas(a, b, c);
    triangle_lanes eight = {a,
                            b,
                            c,
                            (c.x - a.x) / (c.y - a.y),
                            (b.x - a.x) / (b.y - a.y),
                            (c.x - b.x) / (c.y - b.y),
                            ((b.z - a.z) * (c.y - a.y) - (c.z - a.z) * (b.y - a.y)) * inverse_area,
                            ((c.z - a.z) * (b.x - a.x) - (b.z - a.z) * (c.x - a.x)) * inverse_area,
                            lanes_min(lanes_min(a.z, b.z), c.z),
                            lanes_max(lanes_max(a.z, b.z), c.z),
                            {0}};
    memcpy(&eight.ids, &work->ids[first], sizeof eight.ids);
    return eight;
}

// Those of the eight that are neither large nor culled.
static inline int_lanes find_small_to_draw(const batch *work, size_t first,
                                           const uint8_t large[BATCH_SIZE / 8],
                                           float culled_winding) {
    int_lanes small = (((int_lanes){0} + large[first / LANE_COUNT]) >> lane_numbers & 1) == 0;
    float_lanes areas = signed_areas(load_corners(work, 0, first), load_corners(work, 1, first),
                                     load_corners(work, 2, first));
    return small & lanes_in_use(work, first) & (areas * culled_winding <= 0);
}

#endif
