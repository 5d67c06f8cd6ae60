// The model that the examples show: a long coil, as a line through many points.
#ifndef EXAMPLES_COIL_H
#define EXAMPLES_COIL_H

#include <pivotry/pivotry.h>

enum { COIL_POINTS = 1500 };

static inline pvy_point_set make_coil(float points[COIL_POINTS][3]) {
    for (int i = 0; i < COIL_POINTS; i++) {
        double along = (double)i / (COIL_POINTS - 1);
        double radius = 0.15 + 0.85 * sin(PVY_PI * along);
        points[i][0] = (float)(8 * along - 4);
        points[i][1] = (float)(radius * cos(40 * PVY_PI * along));
        points[i][2] = (float)(radius * sin(40 * PVY_PI * along));
    }
    return pvy_float_points(points[0], COIL_POINTS);
}

// Picks the nearest segment of the line that passes within 6 pixels. `context` is the coil's
// points.
static inline bool pick_coil(void *context, const pvy_camera *camera, pvy_vec2 pixel,
                             double *depth) {
    const float *coordinates = context;
    pvy_vec3 before = {0, 0, 0};
    *depth = HUGE_VAL;
    for (int i = 0; i < COIL_POINTS; i++, coordinates += 3) {
        pvy_vec3 point = {(double)coordinates[0], (double)coordinates[1], (double)coordinates[2]};
        // The point as its offset from the pixel's ray, right and up, and its depth.
        double point_depth = pvy_depth_of(camera, point);
        pvy_vec3 offset = pvy_subtract(point, pvy_unproject(camera, pixel, point_depth));
        pvy_vec3 seen = {pvy_dot(offset, pvy_right(camera)), pvy_dot(offset, pvy_up(camera)),
                         point_depth};
        pvy_vec3 segment = pvy_subtract(seen, before);
        double t = -(before.x * segment.x + before.y * segment.y) /
                   (segment.x * segment.x + segment.y * segment.y);
        pvy_vec3 closest = pvy_add_scaled(before, segment, fmin(fmax(t, 0), 1));
        if (i > 0 && closest.z > camera->lens.near_plane &&
            hypot(closest.x, closest.y) < 6 * pvy_pixel_size(camera, closest.z)) {
            *depth = fmin(*depth, closest.z);
        }
        before = seen;
    }
    return isfinite(*depth);
}

// A controller that has the coil in view. `coil` and its points must last as long as the
// controller.
static inline void start_on_coil(pvy_controller *controller, const pvy_point_set *coil,
                                 float points[COIL_POINTS][3], pvy_fit_kind fit) {
    pvy_camera camera = pvy_default_camera();
    pvy_set_view(&camera, pvy_radians(55), pvy_radians(25));
    pvy_controller_options options = pvy_default_controller_options();
    options.fit_kind = fit;
    options.pick = pick_coil;
    options.pick_context = points;
    pvy_controller_init(controller, &camera, &options);
    pvy_controller_set_points(controller, coil, 1);
    pvy_controller_fit(controller, 0, 0);
}

#endif
