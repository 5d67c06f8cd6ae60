// Deferred shading: each primitive that shows in a pixel is shaded once.
#include "render/kernels.h"
#include "render/kernels/lanes.h"
#include "render/shaders/common.h"

#include <float.h>

// Triangles that a matcap shades wait in a batch, each with the samples that it covers.
typedef struct deferred_shading {
    batch triangles;
    int32_t pixels[BATCH_SIZE];
    uint8_t samples[BATCH_SIZE];
} deferred_shading;

typedef struct face_normals {
    float us[BATCH_SIZE], vs[BATCH_SIZE]; // In the matcap.
    packed_surface packed[BATCH_SIZE];
} face_normals;

static inline pvy_vec3 corner_at(const batch *work, size_t corner, size_t i) {
    return widen((float3){work->x[corner][i], work->y[corner][i], work->z[corner][i]});
}

// No branches and no calls, so that the compiler vectorizes these loops.
static void find_normals(const frame *view, const batch *work, size_t count,
                         face_normals *restrict found) {
    const pvy_mat4 to_view = work->place.to_view;
    const pvy_mat4 normal_matrix = work->place.normal_to_view;
    const double perspective = view->camera.lens.projection == PVY_PERSPECTIVE ? 1 : 0;
    const float occludable = view->matcaps[work->drawn->matcap]->occludable;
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
    for (size_t i = 0; i < count; i++) {
        found->us[i] = octahedral_coordinate(xs[i], ys[i], zs[i]);
        found->vs[i] = octahedral_coordinate(ys[i], xs[i], zs[i]);
        found->packed[i] = pack_surface(xs[i], ys[i], zs[i], occludable);
    }
}

// The blend layer's transmittance, summed over the samples in this mask.
static inline float transmitted_weight(const band *rows, int pixel, unsigned samples) {
    float sum = (float)__builtin_popcount(samples);
    for (int sample = 0; rows->blend_layers && sample < SAMPLE_COUNT; sample++) {
        sum -= samples >> sample & 1 ? rows->blend_layers[pixel].samples[sample][3] : 0;
    }
    return sum;
}

static inline void add_fragment(band *rows, int pixel, unsigned samples, linear_color color,
                                packed_surface packed) {
    rows->sums[pixel] += color * transmitted_weight(rows, pixel, samples);
    int_lanes *surfaces = (int_lanes *)rows->pixels[pixel].surfaces;
    int_lanes chosen = (((int_lanes){0} + (int32_t)samples) >> lane_numbers & 1) != 0;
    *surfaces = lanes_select_ints(chosen, (int_lanes){0} + packed, *surfaces);
}

static void shade_deferred(band *rows, deferred_shading *waiting) {
    batch *work = &waiting->triangles;
    if (work->count == 0) {
        return;
    }
    face_normals normals;
    frame_place(rows->view, work->drawn->placed, &work->place);
    size_t padded = KERNEL(gather_corners)(work);
    find_normals(rows->view, work, padded, &normals);
    const light_map table = rows->view->matcaps[work->drawn->matcap]->table;
    for (size_t i = 0; i < padded && i < work->count; i++) {
        add_fragment(rows, waiting->pixels[i], waiting->samples[i],
                     table_at(&table, normals.us[i], normals.vs[i]), normals.packed[i]);
    }
    work->count = 0;
}

// False if the primitive's draw has no matcap, so that it must be shaded by itself.
static inline bool defer_shading(band *rows, deferred_shading *waiting, uint32_t id, int pixel,
                                 unsigned samples) {
    batch *work = &waiting->triangles;
    if (work->count == 0 || work->count == BATCH_SIZE ||
        id - work->drawn->first_id >= work->drawn->submesh->count) {
        if (cache_entry(rows->surfaces, id)->id_plus_one == id + 1 ||
            find_draw_near_last(rows->surfaces, id)->matcap == NO_MATCAP) {
            return false;
        }
        shade_deferred(rows, waiting);
        work->drawn = rows->surfaces->drawn;
    }
    waiting->pixels[work->count] = pixel;
    waiting->samples[work->count] = (uint8_t)samples;
    work->ids[work->count++] = id;
    return true;
}

static inline void shade_pixel(band *rows, deferred_shading *waiting, int pixel, int x, int y) {
    int_lanes ids = *(int_lanes *)rows->pixels[pixel].ids;
    rows->sums[pixel] = gray(0);
    for (unsigned covered = lanes_movemask(ids != NO_PRIMITIVE); covered;) {
        int32_t id = ids[__builtin_ctz(covered)];
        unsigned same = lanes_movemask(ids == id);
        covered &= ~same;
        if (!defer_shading(rows, waiting, (uint32_t)id, pixel, same)) {
            fragment shaded = shade_samples(rows, id, x, y, same);
            add_fragment(rows, pixel, same, shaded.color, shaded.surface);
        }
    }
}

void KERNEL(shade_band)(band *rows) {
    int width = rows->view->width;
    deferred_shading waiting;
    waiting.triangles.count = 0;
    waiting.triangles.place.placed = NULL;
    int count = 0;
    for (int y = rows->top; y < rows->bottom; y++) {
        int row_start = (y - rows->top) * width;
        int first = count;
        rows->row_starts[y - rows->top] = first;
        for (int pixel = row_start; pixel < row_start + width; pixel++) {
            rows->drawn[count] = pixel;
            count += rows->blend_layers ||
                     lanes_movemask(*(int_lanes *)rows->pixels[pixel].ids != NO_PRIMITIVE);
        }
        for (int i = first; i < count; i++) {
            shade_pixel(rows, &waiting, rows->drawn[i], rows->drawn[i] - row_start, y);
        }
    }
    rows->row_starts[rows->bottom - rows->top] = count;
    shade_deferred(rows, &waiting);
}
