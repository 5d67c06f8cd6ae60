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

// A controller that has the coil in view. `coil` must last as long as it does.
static inline void start_on_coil(pvy_controller *controller, const pvy_point_set *coil,
                                 pvy_fit_kind fit) {
    pvy_camera camera = pvy_default_camera();
    pvy_set_view(&camera, pvy_radians(55), pvy_radians(25));
    pvy_controller_options options = pvy_default_controller_options();
    options.fit_kind = fit;
    pvy_controller_init(controller, &camera, &options);
    pvy_controller_set_points(controller, coil, 1);
    pvy_controller_fit(controller, 0, 0);
}

#endif
