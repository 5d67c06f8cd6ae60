// Rasterization: finding the samples that a primitive covers, and keeping the nearest primitive at
// each.
//
// Each of a pixel's samples lies on its own row, so one vector holds a triangle's spans on eight
// rows. An edge is always followed from its upper end and a span includes only its left end, so a
// sample on an edge that two triangles share belongs to exactly one.
#include "render/kernels.h"
#include "render/kernels/shapes.h"

static const float_lanes sample_xs = SAMPLE_XS;
static const float_lanes sample_ys = SAMPLE_YS;

// Whole pixels from `first` to `last`.
typedef struct pixel_range {
    int first, last;
} pixel_range;

static inline pixel_range pixels_between(float low, float high, int start, int end) {
    return (pixel_range){(int)greatest(low, (float)start), (int)least(high, (float)(end - 1))};
}

static inline pixel_samples *row_of(const band *rows, int row) {
    return &rows->pixels[(ptrdiff_t)(row - rows->top) * rows->view->width];
}

static inline void keep_nearer(pixel_samples *pixel, int_lanes covered, float_lanes depth,
                               int32_t id) {
    float_lanes *depths = (float_lanes *)pixel->depths;
    int_lanes *ids = (int_lanes *)pixel->ids;
    int_lanes nearer = covered & (depth > *depths);
    *depths = lanes_select(nearer, depth, *depths);
    *ids = lanes_select_ints(nearer, (int_lanes){0} + id, *ids);
}

// What is done with the samples that a triangle covers.
typedef struct raster_state {
    int32_t id;
    float solid_alpha; // The alpha test's threshold, or 0 for no test.
    bool blends;       // Alpha-blend the surface, and do not write depth.
} raster_state;

// The slow path, for alpha-tested and blended surfaces.
static void draw_alpha_pixel(band *rows, int column, int row, int_lanes covered, float_lanes depth,
                             raster_state state) {
    pixel_samples *pixel = &row_of(rows, row)[column];
    unsigned nearer = lanes_movemask(covered & (depth > *(float_lanes *)pixel->depths));
    if (!nearer) {
        return;
    }
    if (!state.blends) {
        if (opacity_of_samples(rows, state.id, column, row, lanes_movemask(covered)) >=
            state.solid_alpha) {
            keep_nearer(pixel, covered, depth, state.id);
        }
        return;
    }
    fragment shaded = shade_samples(rows, state.id, column, row, lanes_movemask(covered));
    linear_color color = shaded.color * shaded.opacity;
    for (; nearer; nearer &= nearer - 1) {
        linear_color *under =
            &rows->blend_layers[pixel - rows->pixels].samples[__builtin_ctz(nearer)];
        *under = color + *under * (1 - color[3]);
    }
}

static inline void fill_spans(band *rows, int row, pixel_range columns, const float_lanes ends[2],
                              const depth_plane *plane, raster_state state) {
    float_lanes row_depth =
        plane->origin.z + plane->per_y * (sample_ys + (float)row - plane->origin.y);
    float_lanes x = sample_xs + (float)columns.first;
    pixel_samples *pixels = row_of(rows, row);
    for (int column = columns.first; column <= columns.last; column++, x += 1) {
        float_lanes depth = row_depth + plane->per_x * (x - plane->origin.x);
        depth =
            lanes_min(lanes_max(depth, lanes_splat(plane->lowest)), lanes_splat(plane->highest));
        int_lanes covered = (x >= ends[0]) & (x < ends[1]);
        if (state.blends || state.solid_alpha > 0) {
            draw_alpha_pixel(rows, column, row, covered, depth, state);
        } else {
            keep_nearer(&pixels[column], covered, depth, state.id);
        }
    }
}

// Always inlined, so that opaque triangles get a loop with no alpha code in it.
__attribute__((always_inline)) static inline void draw_triangle(band *rows, const screen_point *top,
                                                                const screen_point *middle,
                                                                const screen_point *bottom,
                                                                raster_state state) {
    const sorted_triangle shape = sort_triangle(top, middle, bottom);
    const screen_point a = shape.a;
    const screen_point b = shape.b;
    const screen_point c = shape.c;
    int width = rows->view->width;
    pixel_range box =
        pixels_between(least(least(a.x, b.x), c.x), greatest(greatest(a.x, b.x), c.x), 0, width);
    pixel_range lines = pixels_between(a.y, c.y, rows->top, rows->bottom);
    for (int row = lines.first; row <= lines.last; row++) {
        float_lanes y = sample_ys + (float)row;
        int_lanes crossed = (y >= a.y) & (y < c.y);
        float_lanes one = a.x + (y - a.y) * shape.long_slope;
        float_lanes other = lanes_select(y < b.y, a.x + (y - a.y) * shape.upper_slope,
                                         b.x + (y - b.y) * shape.lower_slope);
        float_lanes left =
            lanes_select(crossed, lanes_min(one, other), lanes_splat(4 * GUARD_BAND));
        float_lanes right =
            lanes_select(crossed, lanes_max(one, other), lanes_splat(-4 * GUARD_BAND));
        // For a small triangle, finding each row's ends costs more than the pixels it saves.
        pixel_range columns =
            box.last - box.first < 3
                ? box
                : pixels_between(lanes_least(left), -lanes_least(-right), 0, width);
        fill_spans(rows, row, columns, (float_lanes[]){left, right}, &shape.plane, state);
    }
}

static void draw_line(band *rows, screen_point from, screen_point to, int32_t id) {
    screen_point corners[4];
    widen_line(rows->view, from, to, corners);
    for (int corner = 2; corner < 4; corner++) {
        draw_triangle(rows, &corners[0], &corners[corner - 1], &corners[corner],
                      (raster_state){.id = id});
    }
}

static void draw_point(band *rows, screen_point center, int32_t id) {
    float radius = rows->view->style.point_size / 2;
    float_lanes depth = lanes_splat(biased_depth(rows->view, center.z));
    pixel_range lines =
        pixels_between(center.y - radius, center.y + radius, rows->top, rows->bottom);
    pixel_range columns =
        pixels_between(center.x - radius, center.x + radius, 0, rows->view->width);
    for (int row = lines.first; row <= lines.last; row++) {
        float_lanes dy = sample_ys + ((float)row - center.y);
        for (int column = columns.first; column <= columns.last; column++) {
            float_lanes dx = sample_xs + ((float)column - center.x);
            keep_nearer(&row_of(rows, row)[column], dx * dx + dy * dy < radius * radius, depth, id);
        }
    }
}

// `chosen` has a bit for each triangle to draw, or is null for all.
__attribute__((always_inline)) static inline void
draw_triangles(band *rows, const batch *work, const uint8_t *chosen, raster_state state) {
    float culled_winding = find_culled_winding(rows->view, work->drawn);
    screen_point outline[MOST_CLIPPED_CORNERS];
    for (size_t i = 0; i < work->count; i++) {
        if (chosen && !(chosen[i / 8] >> i % 8 & 1)) {
            i |= chosen[i / 8] ? 0 : 7;
            continue;
        }
        state.id = (int32_t)work->ids[i];
        int count = batch_outline(work, i, TRIANGLES, outline);
        for (const screen_point *last = &outline[2]; last < outline + count; last++) {
            if (!is_culled(outline, last - 1, last, culled_winding)) {
                draw_triangle(rows, outline, last - 1, last, state);
            }
        }
    }
}

static void draw_opaque_triangles(band *rows, const batch *work) {
    uint8_t large[BATCH_SIZE / 8];
    KERNEL(find_large_triangles)(work, large);
    draw_triangles(rows, work, large, (raster_state){0});
    KERNEL(draw_small_triangles)(rows, work, large, find_culled_winding(rows->view, work->drawn));
}

void KERNEL(blend_batch)(band *rows, const batch *work) {
    draw_triangles(rows, work, NULL, (raster_state){.blends = true});
}

void KERNEL(draw_batch)(band *rows, const batch *work) {
    primitive_kind kind = work->drawn->submesh->kind;
    float least_alpha = solid_alpha(draw_material(rows->view, work->drawn));
    if (kind == TRIANGLES && !(least_alpha > 0)) {
        draw_opaque_triangles(rows, work);
    } else if (kind == TRIANGLES && least_alpha <= 1) {
        draw_triangles(rows, work, NULL, (raster_state){.solid_alpha = least_alpha});
    }
    screen_point outline[MOST_CLIPPED_CORNERS];
    for (size_t i = 0; kind != TRIANGLES && i < work->count; i++) {
        if (kind == LINES && batch_outline(work, i, LINES, outline) == LINES) {
            draw_line(rows, outline[0], outline[1], (int32_t)work->ids[i]);
        } else if (kind == POINTS && batch_outline(work, i, POINTS, outline) == POINTS) {
            draw_point(rows, outline[0], (int32_t)work->ids[i]);
        }
    }
}
