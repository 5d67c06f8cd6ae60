// One thing happening to the controller in the middle of another.
#include "rig.h"

static const pvy_vec2 middle = {256, 256};

static bool pick_front_face(void *context, const pvy_camera *camera, pvy_vec2 pixel,
                            double *depth) {
    (void)context, (void)pixel;
    *depth = camera->eye.z - 1;
    return *depth > 0;
}

static void new_options_move_no_pixel_in_mid_motion(void) {
    pvy_controller_options options = rig_options();
    start_plain(options);
    send(PVY_EVENT_PRESS, PVY_LEFT_BUTTON, middle);
    slide(middle, pvy_xy(400, 256));
    send(PVY_EVENT_RELEASE, PVY_LEFT_BUTTON, pvy_xy(400, 256));
    pvy_camera before = *shown();
    options.smoothing = options.coasting = 0;
    set_options(options);
    check_same_picture(&before);

    CHECK_OK(pvy_controller_show_view(&controller, now, 0, -1, 0));
    CHECK_OK(pvy_controller_show_view(&controller, now, 0, 1, 1));
    pass_time(0.6);
    before = *shown();
    options.limits.min_elevation = 0;
    set_options(options);
    check_same_picture(&before);
    CHECK(!pass_time(0.401));
    CHECK_NEAR(angles_shown().y, 1, 1e-9);
}

static void a_held_target_does_not_pull_a_zoom_through_a_surface(void) {
    pvy_controller_options options = rig_options();
    options.pick = pick_front_face;
    options.limits.target.min = options.limits.target.max = pvy_xyz(0, 0, 0);
    start_plain(options);
    for (int notch = 0; notch < 40; notch++) {
        turn_wheel(middle, 1);
        settle();
    }
    CHECK(shown()->eye.z > 1 && shown()->eye.z < 1.1);
    CHECK_POINT(pvy_target(shown()), pvy_xyz(0, 0, 0), 1e-9);
}

static void a_drag_and_a_pinch_can_zoom_through(void) {
    pvy_controller_options options = rig_options();
    options.pick = pick_front_face;
    options.zoom_through = true;
    options.bindings.rows[0].action = PVY_ACTION_ZOOM;
    for (int fingers = 0; fingers < 2; fingers++) {
        start_plain(options);
        send(fingers ? PVY_EVENT_TOUCH_DOWN : PVY_EVENT_PRESS, 1, middle);
        send(PVY_EVENT_TOUCH_DOWN, 2, pvy_xy(252, 256));
        for (int step = 1; step < 60; step++) {
            pass_time(0.3);
            send(fingers ? PVY_EVENT_TOUCH_MOVE : PVY_EVENT_MOVE, 1,
                 pvy_xy(fingers ? 252 + 4 * pow(1.1, step) : 256 + 40 * step, 256));
        }
        CHECK(shown()->eye.z < 0.9);
    }
}

static void a_pan_holds_its_point_through_a_resize_and_a_wheel(void) {
    pvy_vec2 end = {400, 300};
    pvy_vec3 grabbed = {0, 0, 0};
    pvy_controller_options options = rig_options();
    options.coasting = 0;
    start_plain(options);
    send(PVY_EVENT_PRESS, PVY_RIGHT_BUTTON, middle);
    pvy_controller_action(&controller, &grabbed);
    slide(middle, pvy_xy(300, 300));
    CHECK_OK(pvy_controller_set_viewport(&controller, now, 900, 400));
    slide(pvy_xy(300, 300), end);
    send(PVY_EVENT_RELEASE, PVY_RIGHT_BUTTON, end);
    pass_time(0.01);
    turn_wheel(end, 1);
    settle();
    CHECK_ON_PIXEL(grabbed, end);
}

static void a_press_holds_its_point_through_a_resize_before_it_moves(void) {
    const pvy_vec2 from = {300, 200};
    for (int zooms = 0; zooms < 2; zooms++) {
        pvy_controller_options options = rig_options();
        options.bindings.rows[0].action = zooms ? PVY_ACTION_ZOOM : PVY_ACTION_PAN;
        start_plain(options);
        pvy_vec3 grabbed = {0, 0, 0};
        send(PVY_EVENT_PRESS, PVY_LEFT_BUTTON, from);
        pvy_controller_action(&controller, &grabbed);
        CHECK_OK(pvy_controller_set_viewport(&controller, now, 900, 400));
        slide(from, pvy_xy(350, 220));
        settle();
        CHECK_ON_PIXEL(grabbed, zooms ? from : pvy_xy(350, 220));
    }
}

static void orthographic_flight_crosses_the_picture_at_one_speed_at_any_zoom(void) {
    pvy_controller_options options = rig_options();
    options.smoothing = 0;
    for (int notches = 0; notches <= 60; notches += 30) {
        options.fly = false;
        start_plain(options);
        CHECK_OK(pvy_controller_set_projection(&controller, now, PVY_ORTHOGRAPHIC));
        turn_wheel(middle, notches + 1);
        options.fly = true;
        set_options(options);
        pvy_vec3 point = pvy_target(shown());
        send(PVY_EVENT_KEY_DOWN, 'd', middle);
        pass_time(1);
        CHECK_ON_PIXEL(point, pvy_xy(256 - 512 * options.fly_speed, 256));

        // Forward as well, it goes the same way whether or not events come in between.
        send(PVY_EVENT_KEY_DOWN, 'w', middle);
        pvy_controller undisturbed = controller;
        for (int step = 0; step < 10; step++) {
            pass_time(0.2);
            send(PVY_EVENT_KEY_DOWN, 'w', middle);
        }
        pvy_controller_update(&undisturbed, now);
        check_same_picture(pvy_controller_camera(&undisturbed));
    }
}

static void cancelling_after_a_resize_goes_back_to_a_fit(void) {
    start_plain(rig_options());
    send(PVY_EVENT_PRESS, PVY_LEFT_BUTTON, middle);
    slide(middle, pvy_xy(300, 300));
    CHECK_OK(pvy_controller_set_viewport(&controller, now, 200, 600));
    send(PVY_EVENT_CANCEL, 0, middle);
    settle();
    pvy_camera fitted = *shown();
    CHECK_OK(pvy_fit_box(&fitted, cube, NULL));
    check_same_picture(&fitted);
}

static void flight_follows_the_projection_and_a_new_model(void) {
    pvy_controller_options options = rig_options();
    options.fly = true;
    options.smoothing = 0;
    start_plain(options);
    send(PVY_EVENT_KEY_DOWN, 'w', middle);
    pvy_box small = {{0, 0, 0}, {0.01, 0, 0}};
    CHECK_OK(pvy_controller_set_box(&controller, small));
    double depth = shown()->eye.z;
    pass_time(1);
    CHECK_NEAR(depth - shown()->eye.z, 0.01 * options.fly_speed, 1e-9);

    CHECK_OK(pvy_controller_set_projection(&controller, now, PVY_ORTHOGRAPHIC));
    double top = shown()->lens.top;
    send(PVY_EVENT_KEY_DOWN, 'w', middle);
    pass_time(1);
    CHECK_NEAR(shown()->lens.top / top, exp(-options.fly_speed), 1e-9);
}

static void one_end_of_the_azimuth_holds_and_stops_a_spin(void) {
    pvy_controller_options options = rig_options();
    options.limits.min_azimuth = -0.5;
    options.spin_speed = -1;
    start_plain(options);
    CHECK(pass_time(0.4));
    CHECK(!pass_time(1));
    CHECK_NEAR(angles_shown().x, -0.5, 1e-9);
}

int main(void) {
    RUN(new_options_move_no_pixel_in_mid_motion);
    RUN(a_held_target_does_not_pull_a_zoom_through_a_surface);
    RUN(a_drag_and_a_pinch_can_zoom_through);
    RUN(a_pan_holds_its_point_through_a_resize_and_a_wheel);
    RUN(a_press_holds_its_point_through_a_resize_before_it_moves);
    RUN(orthographic_flight_crosses_the_picture_at_one_speed_at_any_zoom);
    RUN(cancelling_after_a_resize_goes_back_to_a_fit);
    RUN(flight_follows_the_projection_and_a_new_model);
    RUN(one_end_of_the_azimuth_holds_and_stops_a_spin);
    return finish_tests();
}
