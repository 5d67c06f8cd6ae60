// The page's two controllers, behind calls that take only numbers. View 0 has the sphere fit, and
// view 1 the tight fit.
#include "../coil.h"

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(name)))
#else
#define EXPORT(name)
#endif

static float points[COIL_POINTS][3];
static pvy_point_set coil;
static pvy_controller controllers[2];

// Returns the points to draw.
EXPORT("start") const float *start(void) {
    coil = make_coil(points);
    start_on_coil(&controllers[0], &coil, points, PVY_FIT_SPHERE);
    start_on_coil(&controllers[1], &coil, points, PVY_FIT_TIGHT);
    return points[0];
}

EXPORT("pointCount") int point_count(void) {
    return COIL_POINTS;
}

EXPORT("resize") void resize(int view, double time, double width, double height) {
    pvy_controller_set_viewport(&controllers[view], time, width, height);
}

EXPORT("fit") void fit(int view, double time) {
    pvy_controller_fit(&controllers[view], time, 0.4);
}

// `detail` is the button, the finger or the notches, as the kind needs.
EXPORT("send")
void send(int view, pvy_event_kind kind, double time, double x, double y, double detail) {
    pvy_event event = pvy_make_event(kind, time, pvy_xy(x, y));
    if (kind == PVY_EVENT_WHEEL) {
        event.delta.y = detail;
    } else if (kind == PVY_EVENT_PRESS || kind == PVY_EVENT_RELEASE) {
        event.source = (pvy_source)detail;
    } else {
        event.id = (int64_t)detail;
    }
    pvy_controller_event(&controllers[view], event);
}

EXPORT("update") bool update(int view, double time) {
    return pvy_controller_update(&controllers[view], time);
}

EXPORT("matrix") const float *matrix(int view) {
    static pvy_mat4f product;
    const pvy_camera *camera = pvy_controller_camera(&controllers[view]);
    pvy_mat4 lens = pvy_projection_matrix(camera, PVY_CLIP_OPENGL, PVY_DEPTH_STANDARD);
    product = pvy_mat4_to_float(pvy_mat4_multiply(lens, pvy_view_matrix(camera)));
    return product.m;
}
