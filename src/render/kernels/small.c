// Rasterizing small opaque triangles, eight at a time. Most of a large model's triangles are small.
//
// Each lane holds one triangle and steps down its rows of samples.
#include "render/kernels.h"
#include "render/kernels/triangle_lanes.h"

#include <string.h>

enum {
    SMALL_SIDE = 4, // Pixels.
    // What eight triangles can cover, with a row and a column each to spare for rounding.
    MOST_HITS = LANE_COUNT * (SMALL_SIDE * SAMPLE_COUNT + 2) * (SMALL_SIDE + 2),
    HITS_TO_GATHER = 256
};

// SAMPLE_XS and the samples' numbers, in the order of their rows.
static const float_lanes xs_by_row = {15 / 16.F, 5 / 16.F, 9 / 16.F, 1 / 16.F,
                                      13 / 16.F, 7 / 16.F, 3 / 16.F, 11 / 16.F};
static const int_lanes samples_by_row = {7, 3, 0, 5, 2, 1, 4, 6};

// Covered samples wait in a list, so that finding them takes no branch that could be mispredicted.
typedef struct hit_list {
    size_t count;
    int32_t places[HITS_TO_GATHER + MOST_HITS]; // pixel * SAMPLE_COUNT + sample.
    float depths[HITS_TO_GATHER + MOST_HITS];
    int32_t ids[HITS_TO_GATHER + MOST_HITS];
} hit_list;

static inline float_lanes extent(float_lanes a, float_lanes b, float_lanes c) {
    return lanes_max(lanes_max(a, b), c) - lanes_min(lanes_min(a, b), c);
}

void KERNEL(find_large_triangles)(const batch *work, uint8_t large[BATCH_SIZE / 8]) {
    for (size_t first = 0; first < work->count; first += LANE_COUNT) {
        corner_lanes a = load_corners(work, 0, first);
        corner_lanes b = load_corners(work, 1, first);
        corner_lanes c = load_corners(work, 2, first);
        int_lanes small = (extent(a.x, b.x, c.x) < (float)SMALL_SIDE) &
                          (extent(a.y, b.y, c.y) < (float)SMALL_SIDE) &
                          ~*(const int_lanes *)&work->needs_clipping[first];
        large[first / LANE_COUNT] = (uint8_t)lanes_movemask(~small & lanes_in_use(work, first));
    }
}

static inline size_t append_hits(hit_list *hits, size_t count, unsigned covered, int_lanes places,
                                 float_lanes depths, int_lanes ids) {
    int_lanes order = lanes_packing(covered);
    int_lanes packed[3] = {lanes_permute(places, order), lanes_permute((int_lanes)depths, order),
                           lanes_permute(ids, order)};
    memcpy(&hits->places[count], &packed[0], sizeof *packed);
    memcpy(&hits->depths[count], &packed[1], sizeof *packed);
    memcpy(&hits->ids[count], &packed[2], sizeof *packed);
    return count + (size_t)__builtin_popcount(covered);
}

// Rows of samples count from the top of the picture. Row n lies at y = (n + 0.5) / SAMPLE_COUNT.
static inline void find_hits(const band *rows, const triangle_lanes *eight, int_lanes drawn,
                             hit_list *hits) {
    const corner_lanes a = eight->a;
    const corner_lanes b = eight->b;
    int width = rows->view->width;
    float_lanes top =
        lanes_min(lanes_max(a.y, lanes_splat((float)rows->top)), lanes_splat((float)rows->bottom));
    float_lanes bottom = lanes_select(
        drawn, lanes_min(eight->c.y, lanes_splat((float)rows->bottom)), lanes_splat(0));
    int_lanes row = lanes_truncate(top * (float)SAMPLE_COUNT);
    row -= (lanes_from_ints(row) + 0.5F) / (float)SAMPLE_COUNT < top;
    size_t count = hits->count;
    for (float_lanes y = (lanes_from_ints(row) + 0.5F) / (float)SAMPLE_COUNT;
         lanes_movemask(y < bottom); y += 1.F / SAMPLE_COUNT, row += 1) {
        float_lanes one = a.x + (y - a.y) * eight->long_slope;
        float_lanes other = lanes_select(y < b.y, a.x + (y - a.y) * eight->upper_slope,
                                         b.x + (y - b.y) * eight->lower_slope);
        float_lanes left =
            lanes_min(lanes_max(lanes_min(one, other), lanes_splat(0)), lanes_splat((float)width));
        float_lanes right =
            lanes_select(y < bottom, lanes_min(lanes_splat((float)width), lanes_max(one, other)),
                         lanes_splat(0));
        float_lanes offset = (float_lanes)lanes_permute((int_lanes)xs_by_row, row);
        int_lanes column = lanes_truncate(left);
        column -= lanes_from_ints(column) + offset < left;
        int_lanes place = (((row >> 3) - rows->top) * width + column) * SAMPLE_COUNT +
                          lanes_permute(samples_by_row, row);
        float_lanes row_depth = a.z + eight->depth_per_y * (y - a.y);
        float_lanes x = lanes_from_ints(column) + offset;
        do {
            float_lanes depth =
                lanes_min(lanes_max(row_depth + eight->depth_per_x * (x - a.x), eight->lowest),
                          eight->highest);
            count = append_hits(hits, count, lanes_movemask(x < right), place, depth, eight->ids);
            x += 1;
            place += SAMPLE_COUNT;
        } while (lanes_movemask(x < right));
    }
    hits->count = count;
}

// At equal depth the lower id wins, as if the triangles were drawn in order.
static void keep_nearer_hits(band *rows, hit_list *hits) {
    pixel_samples *pixels = rows->pixels;
    for (size_t i = 0, count = hits->count; i < count; i++) {
        pixel_samples *pixel = &pixels[(uint32_t)hits->places[i] / SAMPLE_COUNT];
        size_t sample = (uint32_t)hits->places[i] % SAMPLE_COUNT;
        float old_depth = pixel->depths[sample];
        int32_t old_id = pixel->ids[sample];
        int32_t nearer = -((hits->depths[i] > old_depth) |
                           ((hits->depths[i] >= old_depth) & (hits->ids[i] < old_id)));
        pixel->depths[sample] = greatest(hits->depths[i], old_depth);
        pixel->ids[sample] = old_id ^ ((old_id ^ hits->ids[i]) & nearer);
    }
    hits->count = 0;
}

void KERNEL(draw_small_triangles)(band *rows, const batch *work,
                                  const uint8_t large[BATCH_SIZE / 8], float culled_winding) {
    hit_list hits;
    hits.count = 0;
    for (size_t first = 0; first < work->count; first += LANE_COUNT) {
        int_lanes drawn = find_small_to_draw(work, first, large, culled_winding);
        if (lanes_movemask(drawn)) {
            triangle_lanes eight = set_up_triangles(work, first);
            find_hits(rows, &eight, drawn, &hits);
        }
        if (hits.count > HITS_TO_GATHER - LANE_COUNT) {
            keep_nearer_hits(rows, &hits);
        }
    }
    keep_nearer_hits(rows, &hits);
}
