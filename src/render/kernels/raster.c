// Rasterization: finding the samples and the pixels' centres that a primitive covers, and keeping
// the nearest primitive at each.
//
// Each of a pixel's samples lies on its own row, so one vector holds a triangle's spans on eight
// rows. An edge is always followed from its upper end and a span includes only its left end, so a
// sample on an edge that two triangles share belongs to exactly one.
#include "render/kernels.h"
#include "render/kernels/corners.h"
#include "render/kernels/hidden.h"

static const float_lanes sample_xs = SAMPLE_XS;
static const float_lanes sample_ys = SAMPLE_YS;
static const float_lanes key_places = KEY_PLACES;

// At a pixel's centre, a blended surface counts as solid wherever its alpha is at least this.
static const float least_visible_alpha = 0.1F;

// Whole pixels from `first` to `last`.
typedef struct pixel_range {
    int first, last;
} pixel_range;

static inline pixel_range pixels_between(float low, float high, int start, int end) {
    return (pixel_range){(int)greatest(low, (float)start), (int)least(high, (float)(end - 1))};
}

// The place in the band of a row's first pixel.
static inline ptrdiff_t start_of(const band *rows, int row) {
    return (ptrdiff_t)(row - rows->top) * rows->view->width;
}

// Its depth is a plane, clamped to the corners' range, since a sliver's gradients are unreliable.
typedef struct triangle {
    screen_point a, b, c;                       // From the top down.
    float long_slope, upper_slope, lower_slope; // Of x against y: along ac, ab and bc.
    float depth_per_x, depth_per_y, lowest, highest;
} triangle;

static inline void order_by_y(const screen_point **upper, const screen_point **lower) {
    const screen_point *a = *upper;
    const screen_point *b = *lower;
    *upper = a->y > b->y ? b : a;
    *lower = a->y > b->y ? a : b;
}

// Twice the triangle's area: positive for clockwise winding on the screen.
static inline float signed_area(screen_point a, screen_point b, screen_point c) {
    return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

static inline triangle set_up(const screen_point *top, const screen_point *middle,
                              const screen_point *bottom) {
    order_by_y(&top, &middle);
    order_by_y(&middle, &bottom);
    order_by_y(&top, &middle);
    const screen_point a = *top;
    const screen_point b = *middle;
    const screen_point c = *bottom;
    float inverse_area = 1 / signed_area(a, b, c);
    return (triangle){a,
                      b,
                      c,
                      (c.x - a.x) / (c.y - a.y),
                      (b.x - a.x) / (b.y - a.y),
                      (c.x - b.x) / (c.y - b.y),
                      ((b.z - a.z) * (c.y - a.y) - (c.z - a.z) * (b.y - a.y)) * inverse_area,
                      ((c.z - a.z) * (b.x - a.x) - (b.z - a.z) * (c.x - a.x)) * inverse_area,
                      least(least(a.z, b.z), c.z),
                      greatest(greatest(a.z, b.z), c.z)};
}

// A triangle on eight rows. Where it misses one, the left end is far past the right.
typedef struct spans {
    float_lanes left, right;
    float_lanes depths; // Under the top corner.
} spans;

static inline spans spans_at(const triangle *shape, float_lanes y) {
    const screen_point a = shape->a;
    const screen_point b = shape->b;
    int_lanes crossed = (y >= a.y) & (y < shape->c.y);
    float_lanes one = a.x + (y - a.y) * shape->long_slope;
    float_lanes other = lanes_select(y < b.y, a.x + (y - a.y) * shape->upper_slope,
                                     b.x + (y - b.y) * shape->lower_slope);
    return (spans){lanes_select(crossed, lanes_min(one, other), lanes_splat(4 * GUARD_BAND)),
                   lanes_select(crossed, lanes_max(one, other), lanes_splat(-4 * GUARD_BAND)),
                   a.z + shape->depth_per_y * (y - a.y)};
}

static inline float_lanes depths_at(const triangle *shape, float_lanes row_depths, float_lanes x) {
    float_lanes depths = row_depths + shape->depth_per_x * (x - shape->a.x);
    return lanes_min(lanes_max(depths, lanes_splat(shape->lowest)), lanes_splat(shape->highest));
}

// What is done with what a triangle covers.
typedef struct raster_state {
    uint32_t id;
    float solid_alpha;  // The alpha test's threshold: 0 for no test, and over 1 for none to pass.
    float center_alpha; // The same, at the centres.
    bool blends;        // Alpha-blend the surface, and do not write depth.
} raster_state;

// The slow path, for alpha-tested and blended surfaces.
static void draw_alpha_pixel(band *rows, int column, int row, int_lanes covered, float_lanes depths,
                             raster_state state) {
    ptrdiff_t pixel = start_of(rows, row) + column;
    depth_key *keys = rows->pixels[pixel].keys;
    float_lanes kept = depths_of_keys(keys);
    unsigned nearer = lanes_movemask(covered & (state.blends ? depths > kept : depths >= kept));
    if (!nearer) {
        return;
    }
    if (!state.blends) {
        if (opacity_of_samples(rows, (int32_t)state.id, column, row, lanes_movemask(covered)) >=
            state.solid_alpha) {
            keep_nearer(keys, covered, depths, state.id);
        }
        return;
    }
    fragment shaded = shade_samples(rows, (int32_t)state.id, column, row, lanes_movemask(covered));
    linear_color color = shaded.color * shaded.opacity;
    for (; nearer; nearer &= nearer - 1) {
        linear_color *under = &rows->blend_layers[pixel].samples[__builtin_ctz(nearer)];
        *under = color + *under * (1 - color[3]);
    }
}

__attribute__((always_inline)) static inline void
draw_at_samples(band *rows, const triangle *shape, screen_extent box, raster_state state) {
    pixel_range lines = pixels_between(shape->a.y, shape->c.y, rows->top, rows->bottom);
    int width = rows->view->width;
    for (int row = lines.first; row <= lines.last; row++) {
        spans across = spans_at(shape, sample_ys + (float)row);
        // For a thin triangle, finding each row's ends costs more than the pixels it saves.
        pixel_range columns =
            box.right - box.left < 3
                ? (pixel_range){box.left, box.right}
                : pixels_between(lanes_least(across.left), -lanes_least(-across.right), 0, width);
        pixel_samples *pixels = &rows->pixels[start_of(rows, row)];
        float_lanes x = sample_xs + (float)columns.first;
        for (int column = columns.first; column <= columns.last; column++, x += 1) {
            float_lanes depths = depths_at(shape, across.depths, x);
            int_lanes covered = (x >= across.left) & (x < across.right);
            if (state.blends || state.solid_alpha > 0) {
                draw_alpha_pixel(rows, column, row, covered, depths, state);
            } else {
                keep_nearer(pixels[column].keys, covered, depths, state.id);
            }
        }
    }
}

static int_lanes test_alpha_at_centers(band *rows, int first_column, int row, int_lanes covered,
                                       raster_state state) {
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        int column = first_column + (int)key_places[lane];
        covered[lane] = -(covered[lane] && opacity_of_samples(rows, (int32_t)state.id, column, row,
                                                              ALL_SAMPLES) >= state.center_alpha);
    }
    return covered;
}

// The spans are of eight rows of pixels, and each is filled eight pixels at a time.
__attribute__((always_inline)) static inline void draw_at_centers(band *rows, const triangle *shape,
                                                                  raster_state state) {
    pixel_range lines =
        pixels_between(shape->a.y + 0.499F, shape->c.y - 0.499F, rows->top, rows->bottom);
    const float_lanes width = lanes_splat((float)rows->view->width);
    for (int top = lines.first; top <= lines.last; top += LANE_COUNT) {
        spans down = spans_at(shape, lanes_from_ints(lane_numbers + top) + 0.5F);
        float_lanes firsts = lanes_ceil(lanes_max(down.left, lanes_splat(0)) - 0.5F);
        float_lanes rights = lanes_min(down.right, width);
        unsigned filled =
            lanes_movemask((firsts + 0.5F < rights) & (lane_numbers <= lines.last - top));
        for (; filled; filled &= filled - 1) {
            int lane = __builtin_ctz(filled);
            depth_key *keys = &rows->centers[start_of(rows, top + lane)];
            int column = (int)firsts[lane];
            for (float_lanes x = key_places + (firsts[lane] + 0.5F); x[0] < rights[lane];
                 x += (float)LANE_COUNT, column += LANE_COUNT) {
                float_lanes depths = depths_at(shape, lanes_splat(down.depths[lane]), x);
                int_lanes covered = x < rights[lane];
                if (state.center_alpha > 0) {
                    covered = test_alpha_at_centers(
                        rows, column, top + lane,
                        covered & (depths >= depths_of_keys(&keys[column])), state);
                }
                keep_nearer(&keys[column], covered, depths, state.id);
            }
        }
    }
}

// Always inlined, so that opaque triangles get loops with no alpha code in them.
__attribute__((always_inline)) static inline void draw_triangle(band *rows, const screen_point *a,
                                                                const screen_point *b,
                                                                const screen_point *c,
                                                                raster_state state) {
    const triangle shape = set_up(a, b, c);
    pixel_range columns = pixels_between(
        least(least(a->x, b->x), c->x), greatest(greatest(a->x, b->x), c->x), 0, rows->view->width);
    pixel_range lines = pixels_between(shape.a.y, shape.c.y, rows->top, rows->bottom);
    if (columns.first > columns.last || lines.first > lines.last) {
        return;
    }
    screen_extent box = {(int16_t)columns.first, (int16_t)columns.last, (int16_t)lines.first,
                         (int16_t)lines.last, shape.highest};
    if (is_hidden(rows, box)) {
        return;
    }
    if (rows->pixels && state.solid_alpha <= 1) {
        draw_at_samples(rows, &shape, box, state);
    }
    if (rows->centers && !state.blends) {
        draw_at_centers(rows, &shape, state);
    }
}

static inline float biased_depth(const frame *view, float z) {
    return z * view->depth_bias_scale + view->depth_bias_offset;
}

// Draws a rectangle that extends past each end by half its width, so that a polyline has no gaps.
static void draw_line(band *rows, screen_point from, screen_point to, uint32_t id) {
    const frame *view = rows->view;
    float length = sqrtf((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
    float half = view->style.line_width / 2;
    float dx = length > 1e-6F ? (to.x - from.x) / length * half : half;
    float dy = length > 1e-6F ? (to.y - from.y) / length * half : 0;
    screen_point corners[4] = {{from.x - dx - dy, from.y - dy + dx, biased_depth(view, from.z)},
                               {from.x - dx + dy, from.y - dy - dx, biased_depth(view, from.z)},
                               {to.x + dx + dy, to.y + dy - dx, biased_depth(view, to.z)},
                               {to.x + dx - dy, to.y + dy + dx, biased_depth(view, to.z)}};
    for (int corner = 2; corner < 4; corner++) {
        draw_triangle(rows, &corners[0], &corners[corner - 1], &corners[corner],
                      (raster_state){.id = id});
    }
}

static void draw_point(band *rows, screen_point center, uint32_t id) {
    float radius = rows->view->style.point_size / 2;
    float depth = biased_depth(rows->view, center.z);
    pixel_range lines =
        pixels_between(center.y - radius, center.y + radius, rows->top, rows->bottom);
    pixel_range columns =
        pixels_between(center.x - radius, center.x + radius, 0, rows->view->width);
    for (int row = lines.first; rows->pixels && row <= lines.last; row++) {
        float_lanes dy = sample_ys + ((float)row - center.y);
        pixel_samples *pixels = &rows->pixels[start_of(rows, row)];
        for (int column = columns.first; column <= columns.last; column++) {
            float_lanes dx = sample_xs + ((float)column - center.x);
            keep_nearer(pixels[column].keys, dx * dx + dy * dy < radius * radius,
                        lanes_splat(depth), id);
        }
    }
    for (int row = lines.first; rows->centers && row <= lines.last; row++) {
        float dy = (float)row + 0.5F - center.y;
        for (int column = columns.first; column <= columns.last; column += LANE_COUNT) {
            float_lanes dx = key_places + ((float)column + 0.5F - center.x);
            int_lanes covered = (dx * dx + dy * dy < radius * radius) &
                                (key_places <= (float)(columns.last - column));
            keep_nearer(&rows->centers[start_of(rows, row) + column], covered, lanes_splat(depth),
                        id);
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
        state.id = work->ids[i];
        int count = batch_outline(work, i, TRIANGLES, outline);
        for (const screen_point *last = &outline[2]; last < outline + count; last++) {
            if (culled_winding == 0 ||
                signed_area(*outline, last[-1], *last) * culled_winding <= 0) {
                draw_triangle(rows, outline, last - 1, last, state);
            }
        }
    }
}

static void draw_opaque_triangles(band *rows, const batch *work) {
    uint8_t large[BATCH_SIZE / 8];
    KERNEL(draw_small_triangles)(rows, work, find_culled_winding(rows->view, work->drawn), large);
    draw_triangles(rows, work, large, (raster_state){0});
}

void KERNEL(blend_batch)(band *rows, const batch *work) {
    draw_triangles(rows, work, NULL, (raster_state){.blends = true});
}

void KERNEL(draw_batch)(band *rows, const batch *work) {
    primitive_kind kind = work->drawn->submesh->kind;
    const struct material *material = draw_material(rows->view, work->drawn);
    raster_state state = {.solid_alpha = solid_alpha(material)};
    state.center_alpha = material->alpha == ALPHA_BLEND ? least_visible_alpha : state.solid_alpha;
    if (kind == TRIANGLES && !(state.solid_alpha > 0)) {
        draw_opaque_triangles(rows, work);
    } else if (kind == TRIANGLES && (state.solid_alpha <= 1 || rows->centers)) {
        draw_triangles(rows, work, NULL, state);
    }
    screen_point outline[MOST_CLIPPED_CORNERS];
    for (size_t i = 0; kind != TRIANGLES && i < work->count; i++) {
        if (kind == LINES && batch_outline(work, i, LINES, outline) == LINES) {
            draw_line(rows, outline[0], outline[1], work->ids[i]);
        } else if (kind == POINTS && batch_outline(work, i, POINTS, outline) == POINTS) {
            draw_point(rows, outline[0], work->ids[i]);
        }
    }
}
