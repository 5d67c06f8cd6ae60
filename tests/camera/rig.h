// A controller with a clock, a cube for a model, and a surface that lies wherever a test says.
#ifndef TESTS_RIG_H
#define TESTS_RIG_H

#include "check.h"
#include "random.h"

static pvy_controller controller;
static double now;
static pvy_box cube;
static double surface_depth; // What a pick finds; NaN for nothing.

static inline const pvy_camera *shown(void) {
    return pvy_controller_camera(&controller);
}

static inline bool pick_surface(void *context, const pvy_camera *camera, pvy_vec2 pixel,
                                double *depth) {
    (void)context, (void)camera, (void)pixel;
    *depth = surface_depth;
    return !isnan(surface_depth);
}

static inline pvy_controller_options rig_options(void) {
    pvy_controller_options options = pvy_default_controller_options();
    options.pick = pick_surface;
    return options;
}

// Fitted to a cube that reaches `scale` each way from `center`.
static inline void start_with(pvy_camera camera, pvy_controller_options options, double scale,
                              pvy_vec3 center) {
    cube.min = pvy_add_scaled(center, pvy_xyz(1, 1, 1), -scale);
    cube.max = pvy_add_scaled(center, pvy_xyz(1, 1, 1), scale);
    now = 1000;
    surface_depth = NAN;
    CHECK_OK(pvy_controller_init(&controller, &camera, &options));
    CHECK_OK(pvy_controller_set_box(&controller, cube));
    CHECK_OK(pvy_controller_fit(&controller, now, 0));
}

static inline void start_plain(pvy_controller_options options) {
    start_with(pvy_default_camera(), options, 1, pvy_xyz(0, 0, 0));
}

// Any lens and any scale, or a 10 m cube at map coordinates. The camera is level. Returns the
// scale.
static inline double start_random(pvy_controller_options options) {
    bool on_map = random_below(4) == 0;
    double scale = on_map ? 5 : random_scale();
    pvy_camera camera = random_camera(scale);
    CHECK_OK(pvy_set_view(&camera, 2, random_between(-1.2, 1.2)));
    start_with(camera, options, scale,
               on_map ? pvy_xyz(9.6e6, -8.8e6, 400) : pvy_scale(random_point(), scale));
    return scale;
}

static inline bool pass_time(double seconds) {
    now += seconds;
    return pvy_controller_update(&controller, now);
}

static inline void settle(void) {
    CHECK(!pass_time(5));
}

static inline pvy_status send(pvy_event_kind kind, int source_or_id, pvy_vec2 pixel) {
    pvy_event event = pvy_make_event(kind, now, pixel);
    event.source = kind <= PVY_EVENT_RELEASE ? (pvy_source)source_or_id : PVY_SOURCE_NONE;
    event.id = source_or_id;
    return pvy_controller_event(&controller, event);
}

static inline void turn_wheel(pvy_vec2 pixel, double notches) {
    pvy_event event = pvy_make_event(PVY_EVENT_WHEEL, now, pixel);
    event.delta.y = notches;
    CHECK_OK(pvy_controller_event(&controller, event));
}

// Moves the pointer in ten steps of 10 ms.
static inline void slide(pvy_vec2 from, pvy_vec2 to) {
    for (int step = 1; step <= 10; step++) {
        pass_time(0.01);
        CHECK_OK(send(
            PVY_EVENT_MOVE, 0,
            pvy_xy(from.x + (to.x - from.x) * step / 10, from.y + (to.y - from.y) * step / 10)));
    }
}

// Pauses before the release, so that there is no inertia, and then waits for the camera to rest.
static inline void drag(pvy_source button, pvy_vec2 from, pvy_vec2 to) {
    CHECK_OK(send(PVY_EVENT_PRESS, (int)button, from));
    slide(from, to);
    pass_time(0.1);
    CHECK_OK(send(PVY_EVENT_RELEASE, (int)button, to));
    settle();
}

static inline void set_options(pvy_controller_options options) {
    CHECK_OK(pvy_controller_set_options(&controller, now, &options));
}

static inline pvy_vec2 angles_shown(void) {
    pvy_vec2 angles;
    pvy_view_angles(shown(), &angles.x, &angles.y);
    return angles;
}

#define CHECK_ON_PIXEL(point, pixel)                                                               \
    CHECK_NEAR(pixels_between(pixel_of(shown(), (point)), (pixel)), 0, 0.01)

static inline void check_same_picture(const pvy_camera *before) {
    for (int corner = 0; corner < 4; corner++) {
        pvy_vec2 pixel = pvy_xy(before->width * (corner & 1), before->height * (corner >> 1));
        CHECK_ON_PIXEL(pvy_unproject(before, pixel, before->distance * (1 + corner)), pixel);
    }
}

#endif
