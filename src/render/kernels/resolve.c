// The MSAA resolve: shading a band's samples and averaging them into pixels, in linear light.
#include "render/kernels.h"
#include "render/kernels/lanes.h"

#include <float.h>

enum { STRIP_WIDTH = 256 };

// A segment of a row. Flat-shaded triangles are deferred in a batch, each with its target pixel.
typedef struct strip {
    linear_color sums[STRIP_WIDTH]; // Of each pixel's samples, with premultiplied alpha.
    batch deferred;
    linear_color *targets[BATCH_SIZE];
    float weights[BATCH_SIZE];
} strip;

static inline pvy_vec3 corner_at(const batch *work, size_t corner, size_t i) {
    return widen((float3){work->x[corner][i], work->y[corner][i], work->z[corner][i]});
}

// No branches and no calls, so that the compiler vectorizes these loops.
static void light_batch(const frame *view, const batch *work, size_t count,
                        light_terms *restrict terms) {
    const pvy_mat4 to_view = work->place.to_view;
    const pvy_mat4 normal_matrix = work->place.normal_to_view;
    const double perspective = view->camera.lens.projection == PVY_PERSPECTIVE ? 1 : 0;
    float xs[BATCH_SIZE];
    float ys[BATCH_SIZE];
    float zs[BATCH_SIZE];
    for (size_t i = 0; i < count; i++) {
        pvy_vec3 first = corner_at(work, 0, i);
        pvy_vec3 normal =
            pvy_transform(&normal_matrix, pvy_cross(pvy_subtract(corner_at(work, 1, i), first),
                                                    pvy_subtract(corner_at(work, 2, i), first)));
        double away = perspective * pvy_dot(normal, pvy_transform(&to_view, first)) -
                      (1 - perspective) * normal.z;
        float3 facing =
            narrow(pvy_scale(normal, copysign(1 / sqrt(pvy_dot(normal, normal) + DBL_MIN), -away)));
        xs[i] = facing.x;
        ys[i] = facing.y;
        zs[i] = facing.z;
    }
    const look style = view->style;
    const struct material *material = draw_material(view, work->drawn);
    for (size_t i = 0; i < count; i++) {
        terms[i] = evaluate_lights(&style, material->roughness, material->metalness,
                                   (float3){xs[i], ys[i], zs[i]});
    }
}

static void shade_deferred(const frame *view, strip *row) {
    batch *work = &row->deferred;
    if (work->count == 0) {
        return;
    }
    light_terms terms[BATCH_SIZE];
    frame_place(view, work->drawn->placed, &work->place);
    light_batch(view, work, KERNEL(gather_corners)(work), terms);
    const struct material *material = draw_material(view, work->drawn);
    const surface_parameters parameters = parameters_of(
        material, (linear_color){material->base[0], material->base[1], material->base[2], 1});
    for (size_t i = 0; i < work->count; i++) {
        *row->targets[i] += apply_light(&parameters, terms[i]) * row->weights[i];
    }
    work->count = 0;
}

// False if the primitive is not in a flat-shaded draw, and must be shaded by itself.
static inline bool defer_shading(band *rows, strip *row, uint32_t id, linear_color *target,
                                 float weight) {
    batch *work = &row->deferred;
    if (work->count == 0 || work->count == BATCH_SIZE ||
        id - work->drawn->first_id >= work->drawn->submesh->count) {
        if (cache_entry(rows->surfaces, id)->id_plus_one == id + 1 ||
            !find_draw_near_last(rows->surfaces, id)->flat_shaded) {
            return false;
        }
        shade_deferred(rows->view, row);
        work->drawn = rows->surfaces->drawn;
    }
    row->targets[work->count] = target;
    row->weights[work->count] = weight;
    work->ids[work->count++] = id;
    return true;
}

// The blend layer's transmittance, summed over the samples in this mask.
static inline float transmitted_weight(const blend_layer *blended, unsigned samples) {
    float sum = (float)__builtin_popcount(samples);
    for (int sample = 0; blended && sample < SAMPLE_COUNT; sample++) {
        sum -= samples >> sample & 1 ? blended->samples[sample][3] : 0;
    }
    return sum;
}

static inline void shade_pixel(band *rows, strip *row, int_lanes ids, const blend_layer *blended,
                               int x, int y) {
    linear_color *sum = &row->sums[x % STRIP_WIDTH];
    *sum = (linear_color){0};
    for (int sample = 0; blended && sample < SAMPLE_COUNT; sample++) {
        *sum += blended->samples[sample];
    }
    for (unsigned covered = lanes_movemask(ids != NO_PRIMITIVE); covered;) {
        int32_t id = ids[__builtin_ctz(covered)];
        unsigned same = lanes_movemask(ids == id);
        float weight = transmitted_weight(blended, same);
        covered &= ~same;
        if (!defer_shading(rows, row, (uint32_t)id, sum, weight)) {
            linear_color color =
                shade_primitive(rows->surfaces, (uint32_t)id, shading_position(x, y, same));
            *sum += (linear_color){color[0], color[1], color[2], 1} * weight;
        }
    }
}

// Composites over the background and converts to straight alpha. An edge pixel keeps the surface's
// colour, with its coverage in alpha, so that it has no fringe on any background.
static rgba8 finish_pixel(linear_color color, linear_color background) {
    color += background * (1 - color[3]);
    float alpha = color[3];
    color /= alpha;
    color[3] = alpha;
    return alpha > 0.5F / 255 ? encode_color(color) : (rgba8){0};
}

static void resolve_strip(band *rows, strip *row, int left, int y, rgba8 background,
                          rgba8 *pixels) {
    int width = rows->view->width;
    int drawn[STRIP_WIDTH];
    int drawn_count = 0;
    ptrdiff_t row_start = (ptrdiff_t)(y - rows->top) * width;
    pixel_samples *samples = rows->pixels + row_start;
    blend_layer *blend_layers = rows->blend_layers ? rows->blend_layers + row_start : NULL;
    for (int x = left; x < width && x < left + STRIP_WIDTH; x++) {
        pixels[x] = background;
        drawn[drawn_count] = x;
        drawn_count +=
            blend_layers || lanes_movemask(*(int_lanes *)samples[x].ids != NO_PRIMITIVE) ? 1 : 0;
    }
    for (const int *x = drawn; x < drawn + drawn_count; x++) {
        shade_pixel(rows, row, *(int_lanes *)samples[*x].ids,
                    blend_layers ? &blend_layers[*x] : NULL, *x, y);
        samples[*x] = clear_samples;
        if (blend_layers) {
            blend_layers[*x] = (blend_layer){0};
        }
    }
    shade_deferred(rows->view, row);
    linear_color behind = decode_color(background);
    for (const int *x = drawn; x < drawn + drawn_count; x++) {
        pixels[*x] = finish_pixel(row->sums[*x - left] / SAMPLE_COUNT, behind);
    }
}

void KERNEL(resolve_band)(band *rows, rgba8 background, rgba8 *pixels) {
    int width = rows->view->width;
    strip row;
    row.deferred.count = 0;
    row.deferred.place.placed = NULL;
    for (int y = rows->top; y < rows->bottom; y++) {
        for (int left = 0; left < width; left += STRIP_WIDTH) {
            resolve_strip(rows, &row, left, y, background, pixels + (ptrdiff_t)y * width);
        }
    }
}
