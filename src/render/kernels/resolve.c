// The MSAA resolve: from a band's shaded samples to pixels. It adds outlines, eye-dome lighting,
// the blended surfaces and the background, and keeps what ambient occlusion will need.
#include "render/kernels.h"
#include "render/shaders/outlines.h"
#include "render/shaders/shadow.h"
#include "render/shadow.h"

// The offsets in a band to a pixel's neighbours. At the picture's edge, it is its own neighbour.
typedef struct neighbors {
    ptrdiff_t left, right, above, below;
} neighbors;

static inline float_lanes depths_of(const pixel_samples *pixel) {
    return *(const float_lanes *)pixel->depths;
}

static inline int_lanes surfaces_of(const pixel_samples *pixel) {
    return *(const int_lanes *)pixel->surfaces;
}

static inline float_lanes signed_byte(int_lanes packed, int number) {
    typedef uint32_t unsigned_lanes __attribute__((vector_size(sizeof packed)));
    return lanes_from_ints((int_lanes)((unsigned_lanes)packed << (24 - 8 * number)) >> 24) *
           (1.0F / 127);
}

static inline surface_samples unpack(const pixel_samples *pixel) {
    int_lanes packed = surfaces_of(pixel);
    return (surface_samples){signed_byte(packed, 0), signed_byte(packed, 1), signed_byte(packed, 2),
                             depths_of(pixel), signed_byte(packed, 3)};
}

// A quick test that passes over most pixels: the normals and patches agree, and the depths run
// straight.
static inline bool may_have_outline(const screen_metrics *screen, const pixel_samples *pixel,
                                    neighbors near) {
    typedef uint8_t byte_lanes __attribute__((vector_size(sizeof(int_lanes))));
    enum { SMALL_TURN = 32 }; // In each of a normal's bytes. No outline comes of less.
    const ptrdiff_t offsets[] = {near.left, near.right, near.above, near.below};
    byte_lanes turns = {0};
    int_lanes changes = {0};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        turns |= (byte_lanes)surfaces_of(pixel + offsets[i]) - (byte_lanes)surfaces_of(pixel) +
                 SMALL_TURN;
        changes |= surfaces_of(pixel + offsets[i]) ^ surfaces_of(pixel);
    }
    float_lanes depth = depths_of(pixel);
    float_lanes bend = lanes_max(
        lanes_abs(depths_of(pixel + near.left) + depths_of(pixel + near.right) - 2 * depth),
        lanes_abs(depths_of(pixel + near.above) + depths_of(pixel + near.below) - 2 * depth));
    float_lanes limit =
        (depth * screen->depth_scale + screen->depth_offset) * (0.3F * screen->reach);
    return lanes_movemask((((int_lanes)turns & 0xc0c0c0) != 0) | (bend > limit) |
                          ((surfaces_of(pixel) < 0) & (changes >> 24 != 0)));
}

// A closer test, for the facets of a coarse mesh, which pass the quick one. It has the first terms
// of outline_toward, without one of which that is 0. The background, with no normal, makes a
// crease.
static inline bool has_step_or_crease(const screen_metrics *screen, const pixel_samples *pixel,
                                      neighbors near, int x, int y) {
    if (!near.left || !near.right || !near.above || !near.below ||
        lanes_movemask(surfaces_of(pixel) < 0)) {
        return true; // It is at the picture's edge, or on a patch.
    }
    const ptrdiff_t offsets[] = {near.left, near.right, near.above, near.below};
    const vec3 steps[] = {vec3(-1, 0, 0), vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, -1, 0)};
    const vec3 ray = ray_through(*screen, (float)x + 0.5F, (float)y + 0.5F);
    const surface_samples own = unpack(pixel);
    const float_lanes to_lengths = depth_to_lengths(*screen, own.depth, screen->reach);
    int_lanes found = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        surface_samples other = unpack(pixel + offsets[i]);
        float_lanes behind = (own.depth - other.depth) * to_lengths;
        found |= (gap_along(own, ray, steps[i], behind) > gap_slack(behind)) |
                 (sharpness_between(own, other) > 0);
    }
    return lanes_movemask(found);
}

// Over the covered samples.
static inline float mean_of(float_lanes values, const pixel_samples *pixel) {
    int_lanes covered = depths_of(pixel) > 0;
    unsigned samples = lanes_movemask(covered);
    return samples ? lanes_sum(lanes_select(covered, values, lanes_splat(0))) /
                         (float)__builtin_popcount(samples)
                   : 0;
}

static inline linear_color add_outline(const screen_metrics *screen, const pixel_samples *pixel,
                                       neighbors near, int x, int y, linear_color color) {
    float_lanes strength = outline_strength(
        *screen, (float)x + 0.5F, (float)y + 0.5F, unpack(pixel), unpack(pixel + near.left),
        unpack(pixel + near.right), unpack(pixel + near.above), unpack(pixel + near.below));
    return mix(color, with_alpha(outline_color(), 1) * color[3], mean_of(strength, pixel));
}

static inline float eye_dome_factor(const screen_metrics *screen, const pixel_samples *pixel,
                                    neighbors near) {
    int_lanes is_point = surfaces_of(pixel) == POINT_SURFACE;
    if (!lanes_movemask(is_point)) {
        return 1;
    }
    const ptrdiff_t offsets[] = {near.left,
                                 near.right,
                                 near.above,
                                 near.below,
                                 near.left + near.above,
                                 near.right + near.above,
                                 near.left + near.below,
                                 near.right + near.below};
    float_lanes depth = depths_of(pixel);
    float_lanes to_lengths = depth_to_lengths(*screen, depth, screen->reach);
    float_lanes shadows = lanes_splat(0);
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        shadows += eye_dome_shadow(depth, depths_of(pixel + offsets[i]), to_lengths);
    }
    return mean_of(lanes_select(is_point, eye_dome_shade(shadows), lanes_splat(1)), pixel);
}

// Surfaces further apart than this are not one, for ambient occlusion.
static inline float step_in_depth(const screen_metrics *screen, float depth) {
    return 4 * screen->cell_size * (depth * screen->depth_scale + screen->depth_offset);
}

// `share` is how much of the pixel's light comes from its opaque surfaces.
static inline void keep_for_occlusion(const screen_metrics *screen, occlusion_buffers *buffers,
                                      const pixel_samples *pixel, ptrdiff_t place, float share) {
    float_lanes depths = depths_of(pixel);
    int_lanes packed = surfaces_of(pixel);
    // Most pixels show one surface, all of whose light may be dimmed.
    if (share >= 1 &&
        !lanes_movemask((packed <= POINT_SURFACE) |
                        (lanes_abs(depths - depths[0]) > step_in_depth(screen, depths[0])))) {
        buffers->nearest_depths[place] = depths[0];
        buffers->weights[place] = (occlusion_weights){UINT8_MAX, UINT8_MAX};
        return;
    }
    float nearest = -lanes_least(-depths);
    float near_enough = nearest - step_in_depth(screen, nearest);
    int covered = __builtin_popcount(lanes_movemask(depths > 0));
    int in_front = __builtin_popcount(lanes_movemask(depths >= greatest(near_enough, 1e-30F)));
    float_lanes occludable =
        lanes_select(packed == POINT_SURFACE, lanes_splat(0), lanes_abs(signed_byte(packed, 3)));
    buffers->nearest_depths[place] = greatest(nearest, 0);
    buffers->weights[place] = (occlusion_weights){
        (uint8_t)(saturate(mean_of(occludable, pixel) * share) * UINT8_MAX + 0.5F),
        (uint8_t)(in_front == covered ? UINT8_MAX : in_front * UINT8_MAX / covered)};
}

// Only what may be dimmed dims anything else.
static void fill_cells(const band *rows, int y, occlusion_buffers *buffers) {
    int size = (int)rows->view->style.screen.cell_size;
    const pixel_samples *pixels = &rows->pixels[(ptrdiff_t)(y - rows->top) * rows->view->width];
    float *cell = buffers->depths + y / size * buffers->stride;
    for (int x = size / 2; y % size == size / 2 && x < rows->view->width; x += size, cell++) {
        packed_surface packed = pixels[x].surfaces[0];
        if (packed >> 24 != 0 && packed != POINT_SURFACE && pixels[x].depths[0] > 0) {
            *cell = pixels[x].depths[0];
        }
    }
}

// Premultiplied.
static inline linear_color background_at(const look *style, linear_color plain, int x, int y) {
    if (!style->shadow) {
        return plain;
    }
    float alpha =
        shadow_alpha(style->screen, &style->shadow->table, (float)x + 0.5F, (float)y + 0.5F);
    return alpha > 0 ? with_alpha(plain * shadow_transmittance(alpha), max(plain[3], alpha))
                     : plain;
}

// A picture has straight alpha. An edge pixel keeps the surface's colour, with its coverage in
// alpha, so that it has no fringe on any background.
static inline rgba8 encode_straight(linear_color color) {
    return color[3] > 0.5F / 255 ? encode_color(with_alpha(color / color[3], color[3]))
                                 : (rgba8){0};
}

static inline void store(const frame_target *target, ptrdiff_t place, linear_color color) {
    if (target->light) {
        target->light[place] = color;
    } else {
        target->pixels[place] = encode_straight(color);
    }
}

static void fill_background(const frame *view, int y, rgba8 background,
                            const frame_target *target) {
    ptrdiff_t row_start = (ptrdiff_t)y * view->width;
    linear_color plain = decode_color(background);
    if (target->light || view->style.shadow) {
        for (int x = 0; x < view->width; x++) {
            store(target, row_start + x, background_at(&view->style, plain, x, y));
        }
        return;
    }
    uint32_t word = 0;
    memcpy(&word, &background, sizeof word);
    rgba8 *pixels = target->pixels + row_start;
    for (int x = 0, width = view->width; x < width; x++) {
        memcpy(&pixels[x], &word, sizeof word); // As one word, so that the loop is vectorized.
    }
}

static inline linear_color opaque_color(const band *rows, int pixel, neighbors near, int x, int y) {
    const look *style = &rows->view->style;
    const pixel_samples *samples = &rows->pixels[pixel];
    linear_color color = rows->sums[pixel] / SAMPLE_COUNT;
    if (style->outlines && may_have_outline(&style->screen, samples, near) &&
        has_step_or_crease(&style->screen, samples, near, x, y)) {
        color = add_outline(&style->screen, samples, near, x, y, color);
    }
    return style->eye_dome
               ? color * with_alpha(gray(eye_dome_factor(&style->screen, samples, near)), 1)
               : color;
}

static void resolve_row(const band *rows, int y, rgba8 background, const frame_target *target) {
    const frame *view = rows->view;
    const int reach = (int)view->style.screen.reach;
    const linear_color plain = decode_color(background);
    const ptrdiff_t step = (ptrdiff_t)reach * view->width;
    neighbors near = {0, 0, y - reach >= rows->top ? -step : 0,
                      y + reach < rows->bottom ? step : 0};
    fill_background(view, y, background, target);
    for (int i = rows->row_starts[y - rows->top]; i < rows->row_starts[y - rows->top + 1]; i++) {
        int pixel = rows->drawn[i];
        int x = pixel - (y - rows->top) * view->width;
        near.left = x >= reach ? -reach : 0;
        near.right = x + reach < view->width ? reach : 0;
        linear_color opaque = opaque_color(rows, pixel, near, x, y);
        linear_color color = opaque;
        for (int sample = 0; rows->blend_layers && sample < SAMPLE_COUNT; sample++) {
            color += rows->blend_layers[pixel].samples[sample] / SAMPLE_COUNT;
        }
        bool is_alone = opaque[3] >= 1;
        color += is_alone ? gray(0) : background_at(&view->style, plain, x, y) * (1 - color[3]);
        ptrdiff_t place = (ptrdiff_t)y * view->width + x;
        store(target, place, color);
        if (target->occlusion) {
            keep_for_occlusion(&view->style.screen, target->occlusion, &rows->pixels[pixel], place,
                               is_alone ? 1 : luminance(opaque) / luminance(color));
        }
    }
    if (target->occlusion) {
        fill_cells(rows, y, target->occlusion);
    }
}

// The same for a picture with no effects and nothing blended.
static void resolve_plain_row(const band *rows, int y, rgba8 background,
                              const frame_target *target) {
    const linear_color plain = decode_color(background);
    const linear_color *sums = rows->sums;
    rgba8 *pixels = target->pixels + (ptrdiff_t)rows->top * rows->view->width;
    fill_background(rows->view, y, background, target);
    const int *end = &rows->drawn[rows->row_starts[y - rows->top + 1]];
    for (const int *pixel = &rows->drawn[rows->row_starts[y - rows->top]]; pixel < end; pixel++) {
        linear_color color = sums[*pixel] / SAMPLE_COUNT;
        pixels[*pixel] = color[3] == 1 ? encode_color(color)
                                       : encode_straight(color + plain * max(1 - color[3], 0.0F));
    }
}

void KERNEL(resolve_band)(band *rows, int first_row, int end_row, rgba8 background,
                          const frame_target *target) {
    bool plain =
        !target->light && !rows->needs_surfaces && !rows->blend_layers && !rows->view->style.shadow;
    for (int y = first_row; y < end_row; y++) {
        (plain ? resolve_plain_row : resolve_row)(rows, y, background, target);
    }
    pixel_samples *pixels = rows->pixels;
    const int *end = &rows->drawn[rows->row_starts[rows->bottom - rows->top]];
    for (const int *pixel = rows->drawn; pixel < end; pixel++) {
        pixels[*pixel] = (pixel_samples){0};
    }
    for (const int *pixel = rows->drawn; rows->blend_layers && pixel < end; pixel++) {
        rows->blend_layers[*pixel] = (blend_layer){0};
    }
}
