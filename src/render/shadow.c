// The model is drawn from below, for the height of its underside. That is cut into layers, and the
// higher a layer is, the wider and fainter its shadow.
#include "render/shadow.h"

#include "pivotry/lens.h"
#include "pivotry/matrices.h"
#include "render/bands.h"

#include <stdlib.h>

enum { SIDE = 192, TEXELS = SIDE * SIDE };

// Lengths are fractions of the ground's spread.
typedef struct shadow_layer {
    float half_height; // What is this high above the ground casts half the strength.
    float reach;
    float strength;
} shadow_layer;

static const shadow_layer layers[] = {{0.12F, 0.12F, 0.45F}, {0.9F, 0.4F, 0.24F}, {7, 0.95F, 0.2F}};

typedef struct underside {
    linear_color colors[TEXELS]; // For their coverage.
    float heights[TEXELS];       // In spreads.
    float layer[TEXELS], spare[TEXELS];
} underside;

static bool draw_underside(const draw_list *list, const struct ground *floor, int threads,
                           const read_progress *progress, underside *seen) {
    pvy_camera camera = pvy_default_camera();
    pvy_set_viewport(&camera, SIDE, SIDE);
    pvy_set_orthographic(&camera, 2 * floor->half_side);
    pvy_look_at(&camera, pvy_add_scaled(floor->center, floor->up, -floor->half_side), floor->center,
                pvy_scale(floor->along, -1));
    render_settings options = {.look = {.unlit = true}, .threads = threads, .progress = progress};
    frame view = {0};
    occlusion_buffers depths = {0};
    bool drawn =
        frame_create(&view, list, &camera, &options.look, UNDERSIDE_FRAME) &&
        occlusion_allocate(&depths, &view.style.screen) &&
        draw_bands(&view, &options, &(frame_target){.light = seen->colors, .occlusion = &depths});
    for (int i = 0; drawn && i < TEXELS; i++) {
        double depth = pvy_depth_from_buffer(&view.camera, (double)depths.nearest_depths[i],
                                             PVY_DEPTH_REVERSED);
        seen->heights[i] = (float)fmax((depth - floor->half_side) / floor->spread, 0);
    }
    occlusion_free(&depths);
    frame_free(&view);
    return drawn;
}

// Blurs along the rows with a bell that ends at `radius`, and writes the result transposed.
static void blur_rows(const float *from, float *to, float radius) {
    float weights[SIDE];
    int taps = (int)fminf(radius, SIDE - 1);
    float total = 0;
    for (int i = 0; i <= taps; i++) {
        float rest = 1 - (float)(i * i) / (radius * radius);
        weights[i] = rest * rest * rest;
        total += i > 0 ? 2 * weights[i] : weights[i];
    }
    for (int row = 0; row < SIDE; row++) {
        float sums[SIDE] = {0};
        for (int offset = -taps; offset <= taps; offset++) {
            int end = offset > 0 ? SIDE - offset : SIDE;
            for (int x = offset < 0 ? -offset : 0; x < end; x++) {
                sums[x] += weights[abs(offset)] * from[row * SIDE + x + offset];
            }
        }
        for (int x = 0; x < SIDE; x++) {
            to[x * SIDE + row] = sums[x] / total;
        }
    }
}

static void add_layer(underside *seen, shadow_layer cast, float spread_texels,
                      struct ground_shadow *shadow) {
    for (int i = 0; i < TEXELS; i++) {
        float height = seen->heights[i] / cast.half_height;
        seen->layer[i] = seen->colors[i][3] / (1 + height * height);
    }
    float radius = fmaxf(cast.reach * spread_texels, 1.8F);
    blur_rows(seen->layer, seen->spare, radius);
    blur_rows(seen->spare, seen->layer, radius);
    for (int i = 0; i < TEXELS; i++) {
        // A blur leaves only half at the foot of a wall, and the rest is under the model.
        float shade = seen->layer[i] * (2 - seen->layer[i]);
        shadow->texels[i][3] += (1 - shadow->texels[i][3]) * cast.strength * shade;
    }
}

// Strays and the blur's corners may reach past the outline that a fit has left room for.
static void keep_inside_outline(const struct ground *floor, struct ground_shadow *shadow) {
    for (int i = 0; i < TEXELS; i++) {
        int row = i / SIDE;
        pvy_vec2 offset = {(2 * (i % SIDE + 0.5) / SIDE - 1) * floor->half_side,
                           (2 * (row + 0.5) / SIDE - 1) * floor->half_side};
        double room = shadow->texels[i][3] > 0 ? ground_room_at(floor, offset) : 0;
        double texel = 2 * floor->half_side / SIDE;
        shadow->texels[i][3] *= saturate((float)((room - texel) / (0.25 * floor->spread)));
    }
}

struct ground_shadow *cast_shadow(const draw_list *list, const struct ground *floor, int threads,
                                  const read_progress *progress) {
    struct ground_shadow *shadow = calloc(1, sizeof *shadow + TEXELS * sizeof *shadow->texels);
    underside *seen = shadow ? malloc(sizeof *seen) : NULL;
    if (!seen || !draw_underside(list, floor, threads, progress, seen)) {
        free(seen);
        free(shadow);
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        add_layer(seen, layers[i], (float)(floor->spread / (2 * floor->half_side) * SIDE), shadow);
    }
    free(seen);
    keep_inside_outline(floor, shadow);
    double width = 2 * floor->half_side * (SIDE - 1) / SIDE; // Between the outer texels' centres.
    shadow->across = pvy_scale(floor->across, width);
    shadow->along = pvy_scale(floor->along, width);
    shadow->corner = pvy_add_scaled(floor->center, pvy_add(shadow->across, shadow->along), -0.5);
    shadow->up = floor->up;
    shadow->table = (light_map){SIDE, SIDE, shadow->texels};
    return shadow;
}

// A point or, with `w` of 0, a direction in view space, as a homogeneous pixel.
static pvy_vec3 homogeneous_pixel(const pvy_camera *camera, pvy_vec3 point, double w) {
    const pvy_lens *lens = &camera->lens;
    point = pvy_scale(point, 1 / camera->distance);
    w = lens->projection == PVY_PERSPECTIVE ? -point.z : w / camera->distance;
    return pvy_xyz((point.x - lens->left * w) / (lens->right - lens->left) * camera->width,
                   (lens->top * w - point.y) / (lens->top - lens->bottom) * camera->height, w);
}

bool project_shadow(const struct ground_shadow *shadow, const pvy_camera *camera,
                    linear_color rows[3]) {
    pvy_mat4 to_view = pvy_view_matrix_from(camera, shadow->corner);
    const pvy_vec3 columns[3] = {
        homogeneous_pixel(camera, transform_direction(&to_view, shadow->across), 0),
        homogeneous_pixel(camera, transform_direction(&to_view, shadow->along), 0),
        homogeneous_pixel(camera, matrix_column(&to_view, 3), 1)};
    double determinant = pvy_dot(columns[0], pvy_cross(columns[1], columns[2]));
    double scale = copysign(1 / pvy_length(pvy_cross(columns[0], columns[1])), determinant);
    for (int i = 0; i < 3; i++) {
        float3 row =
            narrow(pvy_scale(pvy_cross(columns[(i + 1) % 3], columns[(i + 2) % 3]), scale));
        rows[i] = (linear_color){row.x, row.y, row.z, 0};
    }
    pvy_vec3 toward_eye = camera->lens.projection == PVY_PERSPECTIVE
                              ? pvy_unit(pvy_subtract(camera->eye, shadow->corner))
                              : pvy_scale(pvy_forward(camera), -1);
    return pvy_dot(toward_eye, shadow->up) > 1e-6 && isfinite(scale);
}
