// Rasterizing small opaque triangles, eight at a time. Most of a large model's triangles are small.
//
// Each lane holds one triangle and steps down its rows of samples. The arithmetic is bit-identical
// to raster.c's, so a small triangle and a large one share an edge with no crack.
#include "render/kernels.h"
#include "render/kernels/corners.h"

enum {
    SMALL_SIDE = 6, // Pixels.
    // What eight triangles can cover, with a row and a column each to spare for rounding.
    MOST_HITS = LANE_COUNT * (SMALL_SIDE * SAMPLE_COUNT + 2) * (SMALL_SIDE + 2),
    HITS_TO_GATHER = 256
};

// SAMPLE_XS and KEY_PLACES, in the order of the samples' rows.
static const float_lanes xs_by_row = {15 / 16.F, 5 / 16.F, 9 / 16.F, 1 / 16.F,
                                      13 / 16.F, 7 / 16.F, 3 / 16.F, 11 / 16.F};
static const int_lanes places_by_row = {7, 5, 0, 3, 4, 1, 2, 6};

typedef struct triangle_lanes {
    corner_lanes a, b, c; // From the top down.
    float_lanes long_slope, upper_slope, lower_slope;
    float_lanes depth_per_x, depth_per_y, lowest, highest;
    int_lanes complements; // Of the ids.
} triangle_lanes;

// Covered samples wait in a list, so that finding them takes no branch that could be mispredicted.
typedef struct hit_list {
    size_t count;
    uint32_t places[HITS_TO_GATHER + MOST_HITS]; // Among the keys.
    depth_key keys[HITS_TO_GATHER + MOST_HITS];
} hit_list;

static inline void order_by_y(corner_lanes *upper, corner_lanes *lower) {
    const corner_lanes a = *upper;
    const corner_lanes b = *lower;
    int_lanes swapped = a.y > b.y;
    *upper = (corner_lanes){lanes_select(swapped, b.x, a.x), lanes_min(b.y, a.y),
                            lanes_select(swapped, b.z, a.z)};
    *lower = (corner_lanes){lanes_select(swapped, a.x, b.x), lanes_max(a.y, b.y),
                            lanes_select(swapped, a.z, b.z)};
}

static inline triangle_lanes set_up(corner_lanes a, corner_lanes b, corner_lanes c,
                                    const uint32_t *ids) {
    order_by_y(&a, &b);
    order_by_y(&b, &c);
    order_by_y(&a, &b);
    float_lanes inverse_area = 1 / signed_areas(a, b, c);
    return (triangle_lanes){a,
                            b,
                            c,
                            (c.x - a.x) / (c.y - a.y),
                            (b.x - a.x) / (b.y - a.y),
                            (c.x - b.x) / (c.y - b.y),
                            ((b.z - a.z) * (c.y - a.y) - (c.z - a.z) * (b.y - a.y)) * inverse_area,
                            ((c.z - a.z) * (b.x - a.x) - (b.z - a.z) * (c.x - a.x)) * inverse_area,
                            lanes_min3(a.z, b.z, c.z),
                            lanes_max3(a.z, b.z, c.z),
                            ~(int_lanes)lanes_load(ids)};
}

static inline size_t append_hits(hit_list *hits, size_t count, unsigned covered, int_lanes places,
                                 float_lanes depths, int_lanes complements) {
    int_lanes order = lanes_packing(covered);
    int_lanes key_order = __builtin_shufflevector(order, order, 0, 1, 4, 5, 2, 3, 6, 7);
    int_lanes high = lanes_permute((int_lanes)depths, key_order);
    int_lanes low = lanes_permute(complements, key_order);
    lanes_store(&hits->places[count], (float_lanes)lanes_permute(places, order));
    lanes_store(&hits->keys[count],
                (float_lanes)__builtin_shufflevector(low, high, 0, 8, 1, 9, 4, 12, 5, 13));
    lanes_store(&hits->keys[count + 4],
                (float_lanes)__builtin_shufflevector(low, high, 2, 10, 3, 11, 6, 14, 7, 15));
    return count + (size_t)__builtin_popcount(covered);
}

// A pixel has 1 << `shift` rows of samples, which count from the top of the picture: eight, or the
// one of its centre.
__attribute__((always_inline)) static inline void find_hits(const band *rows,
                                                            const triangle_lanes *eight,
                                                            int_lanes drawn, int shift,
                                                            hit_list *hits) {
    const corner_lanes a = eight->a;
    const corner_lanes b = eight->b;
    const float row_height = 1.0F / (float)(1 << shift);
    const int32_t width = rows->view->width;
    const int32_t first_place = rows->top * width << shift;
    const int_lanes row_places = (shift ? places_by_row : (int_lanes){0}) - first_place;
    float_lanes top = lanes_max(a.y, lanes_splat((float)rows->top));
    float_lanes bottom =
        (float_lanes)(drawn & (int_lanes)lanes_min(eight->c.y, lanes_splat((float)rows->bottom)));
    float_lanes first_row =
        lanes_ceil(lanes_min(top, lanes_splat((float)rows->bottom)) * (float)(1 << shift) - 0.5F);
    int_lanes row = lanes_truncate(first_row);
    size_t count = hits->count;
    for (float_lanes y = (first_row + 0.5F) * row_height; lanes_movemask(y < bottom);
         y += row_height, row += 1) {
        float_lanes one = a.x + (y - a.y) * eight->long_slope;
        float_lanes other = lanes_select(y < b.y, a.x + (y - a.y) * eight->upper_slope,
                                         b.x + (y - b.y) * eight->lower_slope);
        float_lanes left =
            lanes_min(lanes_max(lanes_min(one, other), lanes_splat(0)), lanes_splat((float)width));
        float_lanes right =
            (float_lanes)((y < bottom) &
                          (int_lanes)lanes_min(lanes_splat((float)width), lanes_max(one, other)));
        float_lanes offset =
            shift ? (float_lanes)lanes_permute((int_lanes)xs_by_row, row) : lanes_splat(0.5F);
        float_lanes column = lanes_ceil(left - offset);
        int_lanes place = (((row >> shift) * width + lanes_truncate(column)) << shift) +
                          lanes_permute(row_places, row);
        float_lanes row_depth = a.z + eight->depth_per_y * (y - a.y);
        float_lanes x = column + offset;
        unsigned covered = lanes_movemask(x < right);
        do {
            float_lanes depth =
                lanes_min(lanes_max(row_depth + eight->depth_per_x * (x - a.x), eight->lowest),
                          eight->highest);
            count = append_hits(hits, count, covered, place, depth, eight->complements);
            x += 1;
            place += (int32_t){1} << shift;
            covered = lanes_movemask(x < right);
        } while (covered);
    }
    hits->count = count;
}

static void keep_nearer_hits(depth_key *keys, hit_list *hits) {
#pragma GCC unroll 4
    for (size_t i = 0, count = hits->count; i < count; i++) {
        keep_nearer_key(&keys[hits->places[i]], hits->keys[i]);
    }
    hits->count = 0;
}

static inline float_lanes extent(float_lanes a, float_lanes b, float_lanes c) {
    return lanes_max3(a, b, c) - lanes_min3(a, b, c);
}

void KERNEL(draw_small_triangles)(band *rows, const batch *work, float culled_winding,
                                  uint8_t large[BATCH_SIZE / 8]) {
    hit_list at_samples;
    hit_list at_centers;
    at_samples.count = at_centers.count = 0;
    for (size_t first = 0; first < work->count; first += LANE_COUNT) {
        corner_lanes a = load_corners(work, 0, first);
        corner_lanes b = load_corners(work, 1, first);
        corner_lanes c = load_corners(work, 2, first);
        int_lanes clipped = *(const int_lanes *)&work->needs_clipping[first];
        // A cluster with no finer bins brings all its triangles to each band that it reaches.
        int_lanes in_band = (lanes_max3(a.y, b.y, c.y) >= (float)rows->top) &
                            (lanes_min3(a.y, b.y, c.y) < (float)rows->bottom);
        int_lanes in_use = (lane_numbers < (int32_t)(work->count - first)) & (in_band | clipped);
        int_lanes small =
            (lanes_max(extent(a.x, b.x, c.x), extent(a.y, b.y, c.y)) < (float)SMALL_SIDE) &
            ~clipped;
        large[first / LANE_COUNT] = (uint8_t)lanes_movemask(~small & in_use);
        int_lanes drawn = small & in_use & (signed_areas(a, b, c) * culled_winding <= 0);
        if (lanes_movemask(drawn)) {
            const triangle_lanes eight = set_up(a, b, c, &work->ids[first]);
            if (rows->pixels) {
                find_hits(rows, &eight, drawn, __builtin_ctz(SAMPLE_COUNT), &at_samples);
            }
            if (rows->centers) {
                find_hits(rows, &eight, drawn, 0, &at_centers);
            }
        }
        if (at_samples.count + at_centers.count > HITS_TO_GATHER - LANE_COUNT ||
            first + LANE_COUNT >= work->count) {
            keep_nearer_hits((depth_key *)rows->pixels, &at_samples);
            keep_nearer_hits(rows->centers, &at_centers);
        }
    }
}
