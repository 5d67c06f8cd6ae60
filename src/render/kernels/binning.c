// Filling the bins: where on the screen each primitive, packet and cluster lies.
#include "render/bins.h"
#include "render/kernels/corners.h"

// Of each of a cluster's primitives, or of each of its packets. Lanes may overrun the end.
typedef struct bounds {
    float left[BATCH_SIZE + LANE_COUNT], right[BATCH_SIZE + LANE_COUNT];
    float top[BATCH_SIZE + LANE_COUNT], bottom[BATCH_SIZE + LANE_COUNT];
    float nearest[BATCH_SIZE + LANE_COUNT];
    float frontal[BATCH_SIZE + LANE_COUNT]; // 1 unless it is a backface, or is not drawn. Else 0.
} bounds;

typedef struct bound_lanes {
    float_lanes left, right, top, bottom, nearest, frontal;
} bound_lanes;

// What is not drawn gets bounds that add nothing to a union.
static inline void store_bounds(const frame *view, bound_lanes box, int_lanes drawn, bounds *all,
                                size_t place) {
    const float_lanes far_off = lanes_splat(2 * GUARD_BAND);
    drawn &= (box.right >= 0) & (box.left < (float)view->width) & (box.bottom >= 0) &
             (box.top < (float)view->height);
    lanes_store(&all->left[place], lanes_select(drawn, box.left, far_off));
    lanes_store(&all->right[place], (float_lanes)(drawn & (int_lanes)box.right));
    lanes_store(&all->top[place], lanes_select(drawn, box.top, far_off));
    lanes_store(&all->bottom[place], (float_lanes)(drawn & (int_lanes)box.bottom));
    lanes_store(&all->nearest[place], (float_lanes)(drawn & (int_lanes)box.nearest));
    lanes_store(&all->frontal[place], (float_lanes)(drawn & (int_lanes)box.frontal));
}

static void bound_after_clipping(const frame *view, const batch *work, size_t index, float padding,
                                 bounds *all, size_t place) {
    screen_point outline[MOST_CLIPPED_CORNERS];
    int count = batch_outline(work, index, work->drawn->submesh->kind, outline);
    bound_lanes box = {lanes_splat(HUGE_VALF),  lanes_splat(-HUGE_VALF), lanes_splat(HUGE_VALF),
                       lanes_splat(-HUGE_VALF), lanes_splat(HUGE_VALF),  lanes_splat(1)};
    for (int i = 0; i < count; i++) {
        box.left = lanes_min(box.left, lanes_splat(outline[i].x - padding));
        box.right = lanes_max(box.right, lanes_splat(outline[i].x + padding));
        box.top = lanes_min(box.top, lanes_splat(outline[i].y - padding));
        box.bottom = lanes_max(box.bottom, lanes_splat(outline[i].y + padding));
    }
    bounds one;
    store_bounds(view, box, lane_numbers == 0, &one, 0);
    all->left[place] = one.left[0];
    all->right[place] = one.right[0];
    all->top[place] = one.top[0];
    all->bottom[place] = one.bottom[0];
    all->nearest[place] = one.nearest[0];
    all->frontal[place] = one.frontal[0];
}

// `kind` is the draw's. Passing it as a constant leaves triangles a loop with no padding.
__attribute__((always_inline)) static inline void
bound_batch(const frame *view, const batch *work, primitive_kind kind, bounds *all, size_t offset) {
    const float padding = kind == POINTS ? view->style.point_size : view->style.line_width;
    const float back_winding = work->place.mirrored ? -1 : 1;
    const int32_t culls = -(find_culled_winding(view, work->drawn) != 0);
    for (size_t first = 0; first < work->count; first += LANE_COUNT) {
        // With fewer than three corners, one counts twice.
        corner_lanes a = load_corners(work, 0, first);
        corner_lanes b = load_corners(work, kind / 2, first);
        corner_lanes c = load_corners(work, kind - 1, first);
        bound_lanes box = {lanes_min3(a.x, b.x, c.x), lanes_max3(a.x, b.x, c.x),
                           lanes_min3(a.y, b.y, c.y), lanes_max3(a.y, b.y, c.y),
                           lanes_max3(a.z, b.z, c.z), lanes_splat(1)};
        int_lanes is_back = {0};
        if (kind == TRIANGLES) {
            is_back = signed_areas(a, b, c) * back_winding > 0;
            box.frontal = (float_lanes)(~is_back & (int_lanes)box.frontal);
        } else {
            box = (bound_lanes){box.left - padding,
                                box.right + padding,
                                box.top - padding,
                                box.bottom + padding,
                                box.nearest * view->depth_bias_scale + view->depth_bias_offset,
                                box.frontal};
        }
        store_bounds(view, box, ~(is_back & culls), all, offset + first);
    }
    for (size_t i = 0; work->any_needs_clipping && i < work->count; i++) {
        if (work->needs_clipping[i]) {
            bound_after_clipping(view, work, i, kind == TRIANGLES ? 0 : padding, all, offset + i);
        }
    }
}

static inline int_lanes pixels_within(float_lanes coordinates, int end) {
    return lanes_truncate(
        lanes_min(lanes_max(coordinates, lanes_splat(0)), lanes_splat((float)(end - 1))));
}

// As eight band_range. The top of what is not drawn is far below any picture.
static inline int_lanes find_ranges(const frame *view, const bounds *all, size_t place) {
    float overlap = (float)view->overlap;
    float_lanes top = lanes_max(lanes_load(&all->top[place]) - overlap, lanes_splat(0));
    float_lanes bottom = lanes_load(&all->bottom[place]) + overlap;
    return lanes_truncate(top * (1.0F / BAND_HEIGHT)) |
           lanes_truncate(bottom * (1.0F / BAND_HEIGHT)) << 16;
}

// Each lane gets the least or the greatest of eight values.
__attribute__((always_inline)) static inline float_lanes
reduce_eights(const float *values, float_lanes (*pick)(float_lanes, float_lanes)) {
    float_lanes parts[LANE_COUNT];
    for (size_t i = 0; i < LANE_COUNT; i++) {
        parts[i] = lanes_load(&values[i * LANE_COUNT]);
    }
    for (size_t i = 0; i < 4 + 2; i++) {
        float_lanes a = parts[2 * i % 8];
        float_lanes b = parts[2 * i % 8 + 1];
        parts[i % 4] = pick(__builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14),
                            __builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15));
    }
    return pick(__builtin_shufflevector(parts[0], parts[1], 0, 1, 2, 3, 8, 9, 10, 11),
                __builtin_shufflevector(parts[0], parts[1], 4, 5, 6, 7, 12, 13, 14, 15));
}

static void unite_packets(const bounds *primitives, bounds *packets) {
    for (size_t packet = 0; packet < PACKETS_A_CLUSTER; packet += LANE_COUNT) {
        size_t first = packet * PACKET_SIZE;
        lanes_store(&packets->left[packet], reduce_eights(&primitives->left[first], lanes_min));
        lanes_store(&packets->right[packet], reduce_eights(&primitives->right[first], lanes_max));
        lanes_store(&packets->top[packet], reduce_eights(&primitives->top[first], lanes_min));
        lanes_store(&packets->bottom[packet], reduce_eights(&primitives->bottom[first], lanes_max));
        lanes_store(&packets->nearest[packet],
                    reduce_eights(&primitives->nearest[first], lanes_max));
        lanes_store(&packets->frontal[packet],
                    reduce_eights(&primitives->frontal[first], lanes_max));
    }
}

static inline screen_extent unite_extents(screen_extent a, screen_extent b) {
    return (screen_extent){
        (int16_t)(a.left < b.left ? a.left : b.left),
        (int16_t)(a.right > b.right ? a.right : b.right), (int16_t)(a.top < b.top ? a.top : b.top),
        (int16_t)(a.bottom > b.bottom ? a.bottom : b.bottom), greatest(a.nearest, b.nearest)};
}

static inline band_range unite_ranges(const band_range *ranges, size_t count) {
    band_range all = NO_BANDS;
    for (size_t i = 0; i < count; i++) {
        all.first = (int16_t)(ranges[i].first < all.first ? ranges[i].first : all.first);
        all.last = (int16_t)(ranges[i].last > all.last ? ranges[i].last : all.last);
    }
    return all;
}

// `packets` has room for the cluster's.
static void describe_packets(const frame *view, const bounds *boxes, bin_level packets) {
    for (size_t first = 0; first < PACKETS_A_CLUSTER; first += LANE_COUNT) {
        int_lanes ranges = find_ranges(view, boxes, first);
        int_lanes frontal = lanes_load(&boxes->frontal[first]) > 0;
        int_lanes none = (int_lanes){0} + NO_BANDS.first;
        int_lanes sides[SIDES] = {lanes_select_ints(frontal, ranges, none),
                                  lanes_select_ints(frontal, none, ranges)};
        memcpy(&packets.ranges[FRONT_SIDE][first], &sides[FRONT_SIDE], sizeof *sides);
        memcpy(&packets.ranges[BACK_SIDE][first], &sides[BACK_SIDE], sizeof *sides);
        int_lanes columns = pixels_within(lanes_load(&boxes->left[first]), view->width) |
                            pixels_within(lanes_load(&boxes->right[first]), view->width) << 16;
        int_lanes rows = pixels_within(lanes_load(&boxes->top[first]), view->height) |
                         pixels_within(lanes_load(&boxes->bottom[first]), view->height) << 16;
        for (size_t i = 0; i < LANE_COUNT; i++) {
            const int32_t words[] = {columns[i], rows[i]};
            memcpy(&packets.extents[first + i], words, sizeof words);
            packets.extents[first + i].nearest = boxes->nearest[first + i];
        }
    }
}

static void describe_cluster(bins *sorted, uint32_t cluster, const bounds *primitives) {
    bool detailed = cluster * BATCH_SIZE < sorted->detailed_count;
    for (size_t i = 0; detailed && i < BATCH_SIZE; i += LANE_COUNT) {
        int_lanes ranges = find_ranges(sorted->view, primitives, i);
        memcpy(&sorted->primitives[(size_t)cluster * BATCH_SIZE + i], &ranges, sizeof ranges);
    }
    bounds boxes;
    band_range spare_ranges[SIDES][PACKETS_A_CLUSTER];
    screen_extent spare_extents[PACKETS_A_CLUSTER];
    bin_level packets = {{spare_ranges[FRONT_SIDE], spare_ranges[BACK_SIDE]}, spare_extents};
    if (detailed) {
        size_t first = (size_t)cluster * PACKETS_A_CLUSTER;
        packets = (bin_level){
            {sorted->packets.ranges[FRONT_SIDE] + first, sorted->packets.ranges[BACK_SIDE] + first},
            sorted->packets.extents + first};
    }
    unite_packets(primitives, &boxes);
    describe_packets(sorted->view, &boxes, packets);
    screen_extent whole = packets.extents[0];
    for (size_t i = 1; i < PACKETS_A_CLUSTER; i++) {
        whole = unite_extents(whole, packets.extents[i]);
    }
    band_range sides[SIDES] = {unite_ranges(packets.ranges[FRONT_SIDE], PACKETS_A_CLUSTER),
                               unite_ranges(packets.ranges[BACK_SIDE], PACKETS_A_CLUSTER)};
    if (!detailed &&
        sides[FRONT_SIDE].first <= sides[FRONT_SIDE].last) { // It is drawn all at once.
        sides[FRONT_SIDE] = unite_ranges(sides, SIDES);
        sides[BACK_SIDE] = NO_BANDS;
    }
    sorted->clusters.extents[cluster] = whole;
    sorted->clusters.ranges[FRONT_SIDE][cluster] = sides[FRONT_SIDE];
    sorted->clusters.ranges[BACK_SIDE][cluster] = sides[BACK_SIDE];
}

void KERNEL(bin_cluster)(bins *sorted, uint32_t cluster, batch *work) {
    const frame *view = sorted->view;
    uint32_t first = cluster * BATCH_SIZE;
    uint32_t end = lesser(first + BATCH_SIZE, view->primitive_count);
    bounds primitives;
    matcap_place places[BATCH_SIZE + LANE_COUNT];
    bool has_places = sorted->places && first < sorted->detailed_count;
    for (uint32_t id = first; id < end; id += (uint32_t)work->count) {
        work->drawn = frame_find_draw(view, id);
        work->count = lesser(end, draw_end_id(work->drawn)) - id;
        for (size_t i = 0; i < work->count; i += LANE_COUNT) {
            int_lanes ids = lane_numbers + (int32_t)(id + i);
            memcpy(&work->ids[i], &ids, sizeof ids);
        }
        batch_place(view, work);
        KERNEL(gather_corners)(work);
        if (has_places) {
            KERNEL(find_matcap_places)(view, work, &places[id - first]);
        }
        KERNEL(project_corners)(work);
        if (work->drawn->submesh->kind == TRIANGLES) {
            bound_batch(view, work, TRIANGLES, &primitives, id - first);
        } else {
            bound_batch(view, work, work->drawn->submesh->kind, &primitives, id - first);
        }
    }
    for (size_t i = end - first; i < BATCH_SIZE; i += LANE_COUNT) {
        store_bounds(view, (bound_lanes){0}, (int_lanes){0}, &primitives, i);
    }
    if (has_places) {
        memcpy(&sorted->places[first], places, (end - first) * sizeof *places);
    }
    describe_cluster(sorted, cluster, &primitives);
}
