#include "probes.h"

#include "../checks.h"
#include "../edges.h"
#include "../rotation.h"
#include "dolly.h"

enum { PVY_PROBE_COUNT = 48 };

// A host may answer from its depth buffer, so it is asked about the camera that it draws with.
bool pvy_pick(const pvy_controller_state *state, pvy_vec2 pixel, pvy_vec3 *point) {
    const pvy_controller_options *options = &state->options;
    const pvy_camera *camera = &state->camera;
    pvy_camera shown = *camera;
    pvy_show_dolly(state, &shown);
    double depth = 0;
    if (!options->pick || !options->pick(options->pick_context, &shown, pixel, &depth) ||
        !(fabs(depth) < 1e100)) {
        return false;
    }
    pvy_vec3 found = pvy_unproject(&shown, pixel, depth);
    // If the eye lies in a face, as it can after a named view of a close-up, the pick hits that
    // face at depth 0. Count it as a miss.
    if (camera->lens.projection == PVY_PERSPECTIVE &&
        pvy_min(depth, pvy_depth_of(camera, found)) <= 1e-9 * camera->distance) {
        return false;
    }
    *point = found;
    return true;
}

bool pvy_is_in_view(const pvy_camera *camera, pvy_vec3 point, double border) {
    pvy_vec2 pixel;
    return pvy_project(camera, point, &pixel) == PVY_OK && pixel.x >= border && pixel.y >= border &&
           pixel.x <= camera->width - border && pixel.y <= camera->height - border;
}

// A spiral from the centre of a rectangle out to its edges, denser toward the centre.
static pvy_vec2 probe_pixel(pvy_vec2 center, pvy_vec2 half_size, int index) {
    pvy_vec2 direction = pvy_xy(cos(pvy_golden_angle * index), sin(pvy_golden_angle * index));
    double reach =
        index / ((double)PVY_PROBE_COUNT * pvy_max(fabs(direction.x), fabs(direction.y)));
    return pvy_xy(center.x + direction.x * reach * half_size.x,
                  center.y + direction.y * reach * half_size.y);
}

typedef struct pvy_search {
    pvy_vec2 center;
    double pixel_size; // At the target.
    double least_gap;
    pvy_vec3 point;
} pvy_search;

// The gap is the distance from the target, counting the offset sideways and any depth behind the
// target, but no depth in front of it.
static void try_pixel(const pvy_controller_state *state, pvy_vec2 pixel, pvy_search *search) {
    double sideways =
        search->pixel_size * hypot(pixel.x - search->center.x, pixel.y - search->center.y);
    pvy_vec3 point;
    if (sideways < search->least_gap && pvy_pick(state, pixel, &point)) {
        double behind = pvy_depth_of(&state->camera, point) - state->camera.distance;
        double gap = hypot(sideways, pvy_max(behind, 0));
        if (gap < search->least_gap) {
            search->least_gap = gap;
            search->point = point;
        }
    }
}

bool pvy_probe_view(const pvy_controller_state *state, pvy_vec3 *point) {
    if (!state->options.pick) {
        return false;
    }
    const pvy_camera *camera = &state->camera;
    pvy_vec2 center = pvy_usable_center(camera, state->options.fit.insets);
    pvy_vec2 half_size = pvy_xy(pvy_min(center.x, camera->width - center.x),
                                pvy_min(center.y, camera->height - center.y));
    pvy_search search = {center, pvy_pixel_size(camera, camera->distance), HUGE_VAL, {0, 0, 0}};
    for (int index = 0; index < PVY_PROBE_COUNT; index++) {
        try_pixel(state, probe_pixel(center, half_size, index), &search);
    }
    // A thin object can slip between the probes, but may still be where it was last found.
    const pvy_landmark *last = &state->pivots.last_real;
    pvy_vec2 pixel;
    if (last->known && pvy_is_in_view(camera, last->point, 0) &&
        pvy_project(camera, last->point, &pixel) == PVY_OK) {
        try_pixel(state, pixel, &search);
    }
    *point = isfinite(search.least_gap) ? search.point : *point;
    return isfinite(search.least_gap);
}

bool pvy_probe_rectangle(const pvy_controller_state *state, pvy_vec2 center, pvy_vec2 half_size,
                         double *depth) {
    double nearest = HUGE_VAL;
    for (int index = 0; index < PVY_PROBE_COUNT; index++) {
        pvy_vec3 point;
        if (pvy_pick(state, probe_pixel(center, half_size, index), &point)) {
            nearest = pvy_min(pvy_depth_of(&state->camera, point), nearest);
        }
    }
    *depth = isfinite(nearest) ? nearest : *depth;
    return isfinite(nearest);
}
