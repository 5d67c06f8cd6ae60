// Rasterizing at the pixels' centres, where no MSAA sample lies.
//
// The rule for shared edges is that of raster.c. Here too, small triangles go eight at a time, with
// the same arithmetic as large ones.
#include "render/kernels.h"
#include "render/kernels/shapes.h"
#include "render/kernels/triangle_lanes.h"

// A blended surface counts as solid wherever its alpha is at least this.
static const float least_visible_alpha = 0.1F;

static inline void keep_nearer(center_sample *kept, center_sample found) {
    *kept = found > *kept ? found : *kept;
}

static inline center_sample *row_of(const band *rows, int row) {
    return &rows->centers[(ptrdiff_t)(row - rows->top) * rows->view->width];
}

// The first pixel from `start` to `end` whose centre is not before this coordinate.
static inline int first_center(float coordinate, int start, int end) {
    float held = least(greatest(coordinate, (float)start), (float)end);
    int pixel = (int)held;
    return pixel + ((float)pixel + 0.5F < held);
}

static inline int_lanes first_centers(float_lanes coordinates, int start, int end) {
    float_lanes held =
        lanes_min(lanes_max(coordinates, lanes_splat((float)start)), lanes_splat((float)end));
    int_lanes pixels = lanes_truncate(held);
    return pixels - (lanes_from_ints(pixels) + 0.5F < held);
}

static void draw_triangle(band *rows, const screen_point *top, const screen_point *middle,
                          const screen_point *bottom, uint32_t id, float least_alpha) {
    const sorted_triangle shape = sort_triangle(top, middle, bottom);
    const screen_point a = shape.a;
    const screen_point b = shape.b;
    const depth_plane plane = shape.plane;
    int end_row = first_center(shape.c.y, rows->top, rows->bottom);
    for (int row = first_center(a.y, rows->top, rows->bottom); row < end_row; row++) {
        float y = (float)row + 0.5F;
        float one = a.x + (y - a.y) * shape.long_slope;
        float other =
            y < b.y ? a.x + (y - a.y) * shape.upper_slope : b.x + (y - b.y) * shape.lower_slope;
        float row_depth = a.z + plane.per_y * (y - a.y);
        center_sample *samples = row_of(rows, row);
        int end = first_center(greatest(one, other), 0, rows->view->width);
        for (int column = first_center(least(one, other), 0, rows->view->width); column < end;
             column++) {
            float depth = row_depth + plane.per_x * ((float)column + 0.5F - a.x);
            center_sample found =
                make_center(least(greatest(depth, plane.lowest), plane.highest), id);
            if (!(least_alpha > 0) ||
                (found > samples[column] &&
                 opacity_of_samples(rows, (int32_t)id, column, row, ALL_SAMPLES) >= least_alpha)) {
                keep_nearer(&samples[column], found);
            }
        }
    }
}

// Each lane steps along its own triangle's row of centres.
static inline void draw_small_spans(band *rows, const triangle_lanes *eight, int_lanes row,
                                    int_lanes drawn) {
    const corner_lanes a = eight->a;
    const corner_lanes b = eight->b;
    int width = rows->view->width;
    float_lanes y = lanes_from_ints(row) + 0.5F;
    float_lanes one = a.x + (y - a.y) * eight->long_slope;
    float_lanes other = lanes_select(y < b.y, a.x + (y - a.y) * eight->upper_slope,
                                     b.x + (y - b.y) * eight->lower_slope);
    float_lanes row_depth = a.z + eight->depth_per_y * (y - a.y);
    int_lanes end = first_centers(lanes_max(one, other), 0, width) & drawn;
    for (int_lanes column = first_centers(lanes_min(one, other), 0, width);
         lanes_movemask(column < end); column += 1) {
        float_lanes depth = row_depth + eight->depth_per_x * (lanes_from_ints(column) + 0.5F - a.x);
        depth = lanes_min(lanes_max(depth, eight->lowest), eight->highest);
        int_lanes place = (row - rows->top) * width + column;
        for (unsigned covered = lanes_movemask(column < end); covered; covered &= covered - 1) {
            int lane = __builtin_ctz(covered);
            keep_nearer(&rows->centers[place[lane]],
                        make_center(depth[lane], (uint32_t)eight->ids[lane]));
        }
    }
}

static void draw_small_triangles(band *rows, const batch *work, const uint8_t large[BATCH_SIZE / 8],
                                 float culled_winding) {
    for (size_t first = 0; first < work->count; first += LANE_COUNT) {
        int_lanes drawn = find_small_to_draw(work, first, large, culled_winding);
        if (!lanes_movemask(drawn)) {
            continue;
        }
        const triangle_lanes eight = set_up_triangles(work, first);
        int_lanes end = first_centers(eight.c.y, rows->top, rows->bottom) & drawn;
        for (int_lanes row = first_centers(eight.a.y, rows->top, rows->bottom);
             lanes_movemask(row < end); row += 1) {
            draw_small_spans(rows, &eight, row, row < end);
        }
    }
}

static void draw_triangles(band *rows, const batch *work) {
    const struct material *material = draw_material(rows->view, work->drawn);
    float least_alpha =
        material->alpha == ALPHA_BLEND ? least_visible_alpha : solid_alpha(material);
    float culled_winding = find_culled_winding(rows->view, work->drawn);
    uint8_t large[BATCH_SIZE / 8];
    if (least_alpha > 0) {
        memset(large, UINT8_MAX, sizeof large);
    } else {
        KERNEL(find_large_triangles)(work, large);
        draw_small_triangles(rows, work, large, culled_winding);
    }
    screen_point outline[MOST_CLIPPED_CORNERS];
    for (size_t i = 0; i < work->count; i++) {
        if (!(large[i / 8] >> i % 8 & 1)) {
            i |= large[i / 8] ? 0 : 7;
            continue;
        }
        int count = batch_outline(work, i, TRIANGLES, outline);
        for (const screen_point *last = &outline[2]; last < outline + count; last++) {
            if (!is_culled(outline, last - 1, last, culled_winding)) {
                draw_triangle(rows, outline, last - 1, last, work->ids[i], least_alpha);
            }
        }
    }
}

static void draw_line(band *rows, screen_point from, screen_point to, uint32_t id) {
    screen_point corners[4];
    widen_line(rows->view, from, to, corners);
    for (int corner = 2; corner < 4; corner++) {
        draw_triangle(rows, &corners[0], &corners[corner - 1], &corners[corner], id, 0);
    }
}

static void draw_point(band *rows, screen_point center, uint32_t id) {
    float radius = rows->view->style.point_size / 2;
    center_sample found = make_center(biased_depth(rows->view, center.z), id);
    int first = first_center(center.x - radius, 0, rows->view->width);
    int end = first_center(center.x + radius, 0, rows->view->width);
    int end_row = first_center(center.y + radius, rows->top, rows->bottom);
    for (int row = first_center(center.y - radius, rows->top, rows->bottom); row < end_row; row++) {
        float dy = (float)row + 0.5F - center.y;
        for (int column = first; column < end; column++) {
            float dx = (float)column + 0.5F - center.x;
            keep_nearer(&row_of(rows, row)[column],
                        dx * dx + dy * dy < radius * radius ? found : CLEAR_CENTER);
        }
    }
}

void KERNEL(draw_centers)(band *rows, const batch *work) {
    primitive_kind kind = work->drawn->submesh->kind;
    if (kind == TRIANGLES) {
        draw_triangles(rows, work);
        return;
    }
    screen_point outline[MOST_CLIPPED_CORNERS];
    for (size_t i = 0; i < work->count; i++) {
        if (kind == LINES && batch_outline(work, i, LINES, outline) == LINES) {
            draw_line(rows, outline[0], outline[1], work->ids[i]);
        } else if (kind == POINTS && batch_outline(work, i, POINTS, outline) == POINTS) {
            draw_point(rows, outline[0], work->ids[i]);
        }
    }
}
