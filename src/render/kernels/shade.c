// Deferred shading: each primitive that shows in a pixel is shaded once, or read from a matcap.
#include "render/bins.h"
#include "render/kernels/keys.h"
#include "render/kernels/matcaps.h"

enum { RUN_LENGTH = 64 };

static inline corner_lanes apply_linear(const float_transform *transform, corner_lanes vector) {
    const float(*rows)[4] = transform->rows;
    return (corner_lanes){rows[0][0] * vector.x + rows[0][1] * vector.y + rows[0][2] * vector.z,
                          rows[1][0] * vector.x + rows[1][1] * vector.y + rows[1][2] * vector.z,
                          rows[2][0] * vector.x + rows[2][1] * vector.y + rows[2][2] * vector.z};
}

// Their length is of the order of a triangle's area, beside the square of the camera's distance.
static inline corner_lanes find_seen_normals(const batch *work, size_t first, bool perspective) {
    const corner_lanes a = load_corners(work, 0, first);
    const corner_lanes b = load_corners(work, 1, first);
    const corner_lanes c = load_corners(work, 2, first);
    const float_transform *to_view = &work->to_view;
    corner_lanes u = apply_linear(to_view, (corner_lanes){b.x - a.x, b.y - a.y, b.z - a.z});
    corner_lanes v = apply_linear(to_view, (corner_lanes){c.x - a.x, c.y - a.y, c.z - a.z});
    corner_lanes normal = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    float_lanes toward = normal.z;
    if (perspective) {
        corner_lanes at = apply_linear(to_view, from_pivot(work, a));
        toward =
            -(normal.x * (at.x + to_view->rows[0][3]) + normal.y * (at.y + to_view->rows[1][3]) +
              normal.z * (at.z + to_view->rows[2][3]));
    }
    return (corner_lanes){lanes_flip(normal.x, toward), lanes_flip(normal.y, toward),
                          lanes_flip(normal.z, toward)};
}

void KERNEL(find_matcap_places)(const frame *view, const batch *work, matcap_place *places) {
    int matcap = work->drawn->matcap;
    bool perspective = view->camera.lens.projection == PVY_PERSPECTIVE;
    for (size_t first = 0; first < work->count; first += LANE_COUNT) {
        place_lanes found = {0};
        if (matcap != NO_MATCAP) {
            found = encode_places(matcap, find_seen_normals(work, first, perspective));
        }
        memcpy(&places[first], &found, sizeof found);
    }
}

// How much of the light of a sample gets through the blend layer.
static inline float transmittance(const band *rows, int pixel, int sample) {
    return 1 - rows->blend_layers[pixel].samples[sample][3];
}

// As pack_surface.
static inline int_lanes pack_surfaces(const frame *view, place_lanes places) {
    corner_lanes normal = decode_normals(places);
    int_lanes bytes = lanes_truncate(normal.x * 127 + 128.5F) |
                      lanes_truncate(normal.y * 127 + 128.5F) << 8 |
                      lanes_truncate(normal.z * 127 + 128.5F) << 16;
    int_lanes number = (int_lanes)(places >> 2 * COORDINATE_BITS);
    int_lanes marks = lanes_select_ints(
        number < LANE_COUNT, lanes_permute((int_lanes)lanes_load(view->matcaps.marks), number),
        lanes_permute((int_lanes)lanes_load(view->matcaps.marks + LANE_COUNT), number));
    return (bytes ^ 0x808080) | marks;
}

static inline linear_color sum_texels(const band *rows, int pixel,
                                      const uint32_t numbers[SAMPLE_COUNT]) {
    linear_color found[SAMPLE_COUNT];
    for (int sample = 0; sample < SAMPLE_COUNT; sample++) {
        found[sample] = rows->view->matcaps.texels[numbers[sample]];
    }
    for (int sample = 0; rows->blend_layers && sample < SAMPLE_COUNT; sample++) {
        found[sample] *= transmittance(rows, pixel, sample);
    }
    return ((found[0] + found[1]) + (found[2] + found[3])) +
           ((found[4] + found[5]) + (found[6] + found[7]));
}

static void shade_fragments(band *rows, int pixel, int x, int y, int_lanes ids, unsigned left) {
    int_lanes *surfaces = (int_lanes *)rows->pixels[pixel].surfaces;
    while (left) {
        int32_t id = ids[__builtin_ctz(left)];
        unsigned same = lanes_movemask(ids == id);
        left &= ~same;
        fragment shaded = shade_samples(rows, id, x, y, same);
        float weight = (float)__builtin_popcount(same);
        for (int sample = 0; rows->blend_layers && sample < SAMPLE_COUNT; sample++) {
            weight -= same >> sample & 1 ? 1 - transmittance(rows, pixel, sample) : 0;
        }
        rows->sums[pixel] += shaded.color * weight;
        *surfaces = lanes_select_ints(ids == id, (int_lanes){0} + shaded.surface, *surfaces);
    }
}

// Each step is a loop of its own, so that many pixels' loads are under way at once.
static void read_matcaps(const bins *sorted, band *rows, const int *pixels, int count,
                         place_lanes places[RUN_LENGTH]) {
    const int_lanes last = (int_lanes){0} + (int32_t)sorted->detailed_count;
    _Alignas(int_lanes) uint32_t numbers[RUN_LENGTH][SAMPLE_COUNT];
    for (int i = 0; i < count; i++) {
        int_lanes ids = ids_of_keys(rows->pixels[pixels[i]].keys);
        *(int_lanes *)numbers[i] = lanes_select_ints((ids >= 0) & (ids < last), ids, last);
    }
    for (int i = 0; i < count; i++) {
        const matcap_place *all = sorted->places;
        const uint32_t *at = numbers[i];
        places[i] = (place_lanes){all[at[0]], all[at[1]], all[at[2]], all[at[3]],
                                  all[at[4]], all[at[5]], all[at[6]], all[at[7]]};
    }
    for (int i = 0; i < count; i++) {
        *(int_lanes *)numbers[i] = find_texels(places[i]);
    }
    for (int i = 0; i < count; i++) {
        rows->sums[pixels[i]] = sum_texels(rows, pixels[i], numbers[i]);
    }
}

// For some pixels of one row.
static void shade_run(const bins *sorted, band *rows, const int *pixels, int count, int y) {
    place_lanes places[RUN_LENGTH];
    if (sorted->places) {
        read_matcaps(sorted, rows, pixels, count, places);
    }
    for (int i = 0; !sorted->places && i < count; i++) {
        rows->sums[pixels[i]] = (linear_color){0};
        places[i] = (place_lanes){0};
    }
    for (int i = 0; i < count; i++) {
        pixel_samples *samples = &rows->pixels[pixels[i]];
        int_lanes ids = ids_of_keys(samples->keys);
        if (rows->needs_surfaces) {
            *(float_lanes *)samples->depths = depths_of_keys(samples->keys);
            *(int_lanes *)samples->surfaces = (int_lanes){0};
        }
        if (rows->needs_surfaces && sorted->places) {
            *(int_lanes *)samples->surfaces =
                pack_surfaces(rows->view, places[i]) & (places[i] != 0);
        }
        unsigned left = lanes_movemask((ids != NO_PRIMITIVE) & (places[i] == 0));
        if (left) {
            shade_fragments(rows, pixels[i], pixels[i] - (y - rows->top) * rows->view->width, y,
                            ids, left);
        }
    }
}

void KERNEL(shade_band)(const bins *sorted, band *rows) {
    int width = rows->view->width;
    const pixel_samples *pixels = rows->pixels;
    int *drawn = rows->drawn;
    bool blends = rows->blend_layers != NULL;
    int count = 0;
    for (int y = rows->top; y < rows->bottom; y++) {
        int row_start = (y - rows->top) * width;
        int first = count;
        rows->row_starts[y - rows->top] = first;
        for (int pixel = row_start + rows->left, end = row_start + rows->right; pixel < end;
             pixel++) {
            const int_lanes *halves = (const int_lanes *)pixels[pixel].keys;
            drawn[count] = pixel;
            count += blends | lanes_any(halves[0] | halves[1]);
        }
        for (int i = first; i < count; i += RUN_LENGTH) {
            shade_run(sorted, rows, &drawn[i], count - i < RUN_LENGTH ? count - i : RUN_LENGTH, y);
        }
    }
    rows->row_starts[rows->bottom - rows->top] = count;
}
