#include "viewer/gizmo.h"

#include <stdlib.h>

static int compare_ends(const void *a, const void *b) {
    double gap = ((const gizmo_end *)a)->nearness - ((const gizmo_end *)b)->nearness;
    return (gap > 0) - (gap < 0);
}

gizmo place_gizmo(const viewer *state) {
    const pvy_camera *camera = viewer_camera(state);
    double inset = state->scale * GIZMO_WIDTH / 2;
    double reach = 32 * state->scale;
    gizmo placed = {
        .center = {camera->width - viewer_panels(state).right - inset, camera->height - inset},
        .end_radius = 9 * state->scale};
    for (int i = 0; i < GIZMO_END_COUNT; i++) {
        int axis = i / 2;
        pvy_vec3 direction = pvy_scale(pvy_xyz(axis == 0, axis == 1, axis == 2), i % 2 ? 1 : -1);
        pvy_vec3 seen = pvy_rotate(pvy_quat_inverse(camera->orientation), direction);
        placed.ends[i] =
            (gizmo_end){axis,
                        i % 2,
                        direction,
                        {placed.center.x + reach * seen.x, placed.center.y - reach * seen.y},
                        seen.z};
    }
    qsort(placed.ends, GIZMO_END_COUNT, sizeof *placed.ends, compare_ends);
    return placed;
}

const gizmo_end *gizmo_end_at(const gizmo *placed, pvy_vec2 pixel) {
    for (int i = GIZMO_END_COUNT - 1; i >= 0; i--) {
        if (hypot(pixel.x - placed->ends[i].pixel.x, pixel.y - placed->ends[i].pixel.y) <=
            placed->end_radius) {
            return &placed->ends[i];
        }
    }
    return NULL;
}
