// Drawing one band: finding its primitives in the bins, and leaving out those that are hidden.
#include "render/bins.h"
#include "render/kernels/hidden.h"

enum { CLUSTERS_AT_ONCE = 128, PACKETS_AHEAD = 16 };

typedef struct band_walk {
    const bins *sorted;
    band *rows;
    int number;
    batch *work;
    size_t drawn_count; // Since the cells were last filled.
    bool wants_cells;   // They are to be filled before the next test.
    batch_observer *observe;
    void *context;
} band_walk;

static inline key_lanes farthest_in_pixel(const band *rows, ptrdiff_t pixel) {
    const key_lanes *keys = rows->pixels ? (const key_lanes *)rows->pixels[pixel].keys : NULL;
    key_lanes center = (key_lanes){0} + (rows->centers ? rows->centers[pixel] : HUGE_VAL);
    return keys ? farther_keys(farther_keys(keys[0], keys[1]), center) : center;
}

static void fill_cells(band *rows) {
    int width = rows->view->width;
    for (int y = 0; y < rows->bottom - rows->top; y += CELL_SIDE) {
        float *cells = &rows->cells[y / CELL_SIDE * cells_across(width)];
        ptrdiff_t below = y + 1 < rows->bottom - rows->top ? width : 0;
        for (int x = rows->left / CELL_SIDE * CELL_SIDE; x < rows->right; x += CELL_SIDE) {
            ptrdiff_t pixel = (ptrdiff_t)y * width + x;
            ptrdiff_t right = x + 1 < width;
            if ((rows->pixels ? rows->pixels[pixel].keys[0] : rows->centers[pixel]) == CLEAR_KEY) {
                cells[x / CELL_SIDE] = 0;
                continue;
            }
            key_lanes keys =
                farther_keys(farther_keys(farthest_in_pixel(rows, pixel),
                                          farthest_in_pixel(rows, pixel + right)),
                             farther_keys(farthest_in_pixel(rows, pixel + below),
                                          farthest_in_pixel(rows, pixel + below + right)));
            keys = farther_keys(keys, __builtin_shufflevector(keys, keys, 2, 3, 0, 1));
            keys = farther_keys(keys, __builtin_shufflevector(keys, keys, 1, 0, 3, 2));
            cells[x / CELL_SIDE] = ((float_lanes)keys)[1];
        }
    }
    rows->has_cells = true;
}

// Filling the cells costs a few steps a pixel, and is worth it again after some primitives a pixel.
static void flush(band_walk *walk) {
    enum { PRIMITIVES_A_PIXEL = 4 };
    batch *work = walk->work;
    band *rows = walk->rows;
    if (work->count > 0 && !is_cancelled(walk->sorted->progress)) {
        KERNEL(project_batch)(rows->view, work);
        KERNEL(draw_batch)(rows, work);
        walk->observe(walk->context, work);
    }
    walk->drawn_count += work->count;
    work->count = 0;
    if (walk->drawn_count >
        (size_t)rows->view->width * WORK_SIZE(BAND_HEIGHT * PRIMITIVES_A_PIXEL, 1)) {
        walk->wants_cells = true;
        walk->drawn_count = 0;
    }
}

// Lists the numbers from `first` up to `end` whose ranges hold the band, and returns their count.
// May read and write up to eight entries past the end.
static inline size_t select_in_band(const band_range *ranges, uint32_t first, uint32_t end,
                                    int band_number, uint32_t *numbers) {
    size_t count = 0;
    for (uint32_t number = first; number < end; number += LANE_COUNT) {
        int_lanes pairs;
        memcpy(&pairs, &ranges[number], sizeof pairs);
        unsigned wanted =
            lanes_movemask(~((pairs & 0xffff) > band_number) & ~(pairs >> 16 < band_number) &
                           (lane_numbers < (int32_t)(end - number)));
        int_lanes packed = (lanes_packing(wanted) & 7) + (int32_t)number;
        memcpy(&numbers[count], &packed, sizeof packed);
        count += (size_t)__builtin_popcount(wanted);
    }
    return count;
}

// Returns how many of the numbers are left.
static size_t keep_unhidden(const band *rows, const screen_extent *extents, uint32_t *numbers,
                            size_t count) {
    if (!rows->has_cells) {
        return count;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        numbers[kept] = numbers[i];
        kept += !is_hidden(rows, extents[numbers[i]]);
    }
    return kept;
}

// Adds those of a packet's primitives that may reach the band.
static inline void collect_packet(band_walk *walk, uint32_t packet) {
    const bins *sorted = walk->sorted;
    batch *work = walk->work;
    uint32_t id = packet * PACKET_SIZE;
    uint32_t end = lesser(id + PACKET_SIZE, sorted->view->primitive_count);
    while (id < end) {
        if (work->count > BATCH_SIZE - PACKET_SIZE) {
            flush(walk);
        }
        if (id - work->drawn->first_id >= work->drawn->submesh->count) {
            flush(walk);
            work->drawn = frame_find_draw(sorted->view, id);
        }
        uint32_t stop = lesser(end, draw_end_id(work->drawn));
        if (id < sorted->detailed_count) {
            work->count +=
                select_in_band(sorted->primitives, id, stop, walk->number, &work->ids[work->count]);
        } else {
            for (uint32_t next = id; next < stop; next++) {
                work->ids[work->count++] = next;
            }
        }
        id = stop;
    }
}

// What is needed of a packet lies in several arrays, none of them in the cache yet. Unless
// this is inlined first, gcc finds that it has no effect, and drops it.
__attribute__((always_inline)) static inline void prefetch_packet(const band_walk *walk,
                                                                  uint32_t packet) {
    const bins *sorted = walk->sorted;
    const draw *drawn = walk->work->drawn;
    uint32_t id = packet * PACKET_SIZE;
    __builtin_prefetch(&sorted->primitives[id]);
    if (sorted->places) {
        __builtin_prefetch(&sorted->places[id]);
    }
    const index_array *indices = &drawn->mesh->indices[POSITION];
    if (indices->count > 0 && id >= drawn->first_id && id + PACKET_SIZE <= draw_end_id(drawn)) {
        const uint32_t *first = &indices->items[draw_first_corner(drawn, id)];
        const size_t count = PACKET_SIZE * (size_t)drawn->submesh->kind;
        __builtin_prefetch(first);
        __builtin_prefetch(first + count / 2);
        __builtin_prefetch(first + count - 1);
    }
}

// Each step goes through all the clusters, so that the memory for the next is on its way.
static void collect_detailed(band_walk *walk, const uint32_t *clusters, size_t count, side pass) {
    const bin_level level = walk->sorted->packets;
    uint32_t packets[CLUSTERS_AT_ONCE * PACKETS_A_CLUSTER + LANE_COUNT];
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&level.ranges[pass][(size_t)clusters[i] * PACKETS_A_CLUSTER]);
        __builtin_prefetch(&level.ranges[pass][((size_t)clusters[i] + 1) * PACKETS_A_CLUSTER - 1]);
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t first = clusters[i] * PACKETS_A_CLUSTER;
        found += select_in_band(level.ranges[pass], first, first + PACKETS_A_CLUSTER, walk->number,
                                &packets[found]);
    }
    for (size_t i = 0; walk->rows->has_cells && i < found; i++) {
        __builtin_prefetch(&level.extents[packets[i]]);
    }
    size_t kept = keep_unhidden(walk->rows, level.extents, packets, found);
    for (size_t i = 0; i < kept + PACKETS_AHEAD; i++) {
        if (i < kept) {
            prefetch_packet(walk, packets[i]);
        }
        if (i >= PACKETS_AHEAD) {
            collect_packet(walk, packets[i - PACKETS_AHEAD]);
        }
    }
}

static size_t select_clusters(const bins *sorted, side pass, uint32_t first, int band_number,
                              uint32_t clusters[CLUSTERS_AT_ONCE + LANE_COUNT]) {
    return select_in_band(sorted->clusters.ranges[pass], first,
                          lesser(first + CLUSTERS_AT_ONCE, sorted->cluster_count), band_number,
                          clusters);
}

static void collect_clusters(band_walk *walk, uint32_t first, side pass) {
    const bins *sorted = walk->sorted;
    uint32_t clusters[CLUSTERS_AT_ONCE + LANE_COUNT];
    size_t count = select_clusters(sorted, pass, first, walk->number, clusters);
    if (count > 0 && walk->wants_cells) {
        fill_cells(walk->rows);
        walk->wants_cells = false;
    }
    count = keep_unhidden(walk->rows, sorted->clusters.extents, clusters, count);
    size_t detailed = count;
    while (detailed > 0 && clusters[detailed - 1] * BATCH_SIZE >= sorted->detailed_count) {
        detailed--;
    }
    collect_detailed(walk, clusters, detailed, pass);
    for (size_t i = detailed * PACKETS_A_CLUSTER; i < count * PACKETS_A_CLUSTER; i++) {
        collect_packet(walk, clusters[i / PACKETS_A_CLUSTER] * PACKETS_A_CLUSTER +
                                 (uint32_t)(i % PACKETS_A_CLUSTER));
    }
}

static void find_columns(const bins *sorted, int number, band *rows) {
    rows->left = rows->view->width;
    rows->right = 0;
    for (side pass = FRONT_SIDE; pass < SIDES; pass++) {
        for (uint32_t first = 0; first < sorted->cluster_count; first += CLUSTERS_AT_ONCE) {
            uint32_t clusters[CLUSTERS_AT_ONCE + LANE_COUNT];
            for (size_t i = select_clusters(sorted, pass, first, number, clusters); i-- > 0;) {
                screen_extent box = sorted->clusters.extents[clusters[i]];
                rows->left = box.left < rows->left ? box.left : rows->left;
                rows->right = box.right < rows->right ? rows->right : box.right + 1;
            }
        }
    }
}

void KERNEL(draw_band)(const bins *sorted, band *rows, int number, batch_observer *observe,
                       void *context) {
    batch work;
    batch_begin(&work);
    work.drawn = sorted->view->draws.items;
    band_walk walk = {sorted, rows, number, &work, 0, false, observe, context};
    find_columns(sorted, number, rows);
    for (side pass = FRONT_SIDE; pass < SIDES; pass++) {
        for (uint32_t first = 0; first < sorted->cluster_count && !is_cancelled(sorted->progress);
             first += CLUSTERS_AT_ONCE) {
            collect_clusters(&walk, first, pass);
        }
        flush(&walk);
        walk.wants_cells = true;
    }
}
