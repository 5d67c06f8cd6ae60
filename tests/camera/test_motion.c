#include "rig.h"

static const pvy_vec2 middle = {256, 256};

static void damping_lags_and_can_be_turned_off(void) {
    for (int smooth = 0; smooth < 2; smooth++) {
        pvy_controller_options options = rig_options();
        options.smoothing = smooth * 0.1;
        start_plain(options);
        CHECK_OK(send(PVY_EVENT_PRESS, PVY_RIGHT_BUTTON, middle));
        CHECK_OK(send(PVY_EVENT_MOVE, 0, pvy_xy(356, 256)));
        CHECK(pass_time(0.1) == (smooth == 1));
        CHECK_NEAR(pixel_of(shown(), pvy_xyz(0, 0, 0)).x, smooth ? 356 - 100 / exp(1) : 356, 0.1);
        pvy_camera destination = pvy_controller_destination(&controller);
        settle();
        check_same_picture(&destination);
    }
}

// A flick of 100 pixels at 1000 a second. Returns how far the model goes.
static double flick(double coasting, double rest) {
    pvy_controller_options options = rig_options();
    options.coasting = coasting;
    start_plain(options);
    CHECK_OK(send(PVY_EVENT_PRESS, PVY_RIGHT_BUTTON, middle));
    slide(middle, pvy_xy(356, 256));
    pass_time(rest);
    CHECK_OK(send(PVY_EVENT_RELEASE, PVY_RIGHT_BUTTON, pvy_xy(356, 256)));
    settle();
    return pixel_of(shown(), pvy_xyz(0, 0, 0)).x - 256;
}

static void a_flick_has_inertia_unless_the_pointer_rested(void) {
    CHECK_NEAR(flick(0.2, 0), 100 + 1000 * 0.2, 1e-6);
    CHECK_NEAR(flick(0.2, 0.07), 100, 1e-6);
    CHECK_NEAR(flick(0, 0), 100, 1e-6);
}

static void a_view_is_reached_the_short_way_in_exactly_its_time(void) {
    start_plain(rig_options());
    CHECK_OK(pvy_controller_show_view(&controller, now, pvy_radians(179), 0.3, 0));
    CHECK_OK(pvy_controller_show_view(&controller, now, pvy_radians(-179), 0.5, 0.5));
    for (int step = 1; step < 64; step++) {
        CHECK(pass_time(0.5 / 64));
        CHECK(fabs(angles_shown().x) >= pvy_radians(179) && angles_shown().y < 0.5);
        CHECK_NEAR(pvy_right(shown()).y, 0, 1e-12);
    }
    CHECK(!pass_time(0.5 / 64));
    pvy_camera wanted = pvy_default_camera();
    CHECK_OK(pvy_set_view(&wanted, pvy_radians(-179), 0.5));
    CHECK_OK(pvy_fit_box(&wanted, cube, NULL));
    check_same_picture(&wanted);
}

static void a_move_to_any_camera_is_smooth_and_short(void) {
    for (int trial = 0; trial < 200; trial++) {
        double scale = start_random(rig_options());
        pvy_camera saved = random_camera(scale);
        saved.eye = pvy_add(saved.eye, cube.min);
        CHECK_OK(pvy_set_viewport(&saved, shown()->width, shown()->height));
        pvy_camera before = *shown();
        double whole_turn = angle_between(before.orientation, saved.orientation);
        CHECK_OK(pvy_controller_move_to(&controller, now, &saved, 1));
        double turned = 0;
        for (int step = 0; step < 256; step++) {
            pass_time(1.0 / 256);
            turned += angle_between(before.orientation, shown()->orientation);
            double height = pvy_pixel_size(shown(), shown()->distance) * before.height;
            CHECK(distance_between(pvy_target(&before), pvy_target(shown())) < 0.1 * height);
            CHECK_NEAR(pvy_pixel_size(&before, before.distance) * before.height / height, 1, 0.1);
            before = *shown();
        }
        CHECK_NEAR(turned, whole_turn, 1e-6);
        check_same_picture(&saved);
    }
}

static void a_long_move_between_close_ups_pulls_back(void) {
    start_plain(rig_options());
    pvy_camera close_up = *shown();
    CHECK_OK(pvy_look_at(&close_up, pvy_xyz(-1, 0, 1e-9), pvy_xyz(-1, 0, 0), pvy_xyz(0, 1, 0)));
    CHECK_OK(pvy_controller_move_to(&controller, now, &close_up, 0));
    close_up.eye.x = 1;
    CHECK_OK(pvy_controller_move_to(&controller, now, &close_up, 2));
    pass_time(1);
    // Halfway, the path's view is as high as the way is long.
    CHECK_POINT(pvy_target(shown()), pvy_xyz(0, 0, 0), 1e-6);
    CHECK_NEAR(pvy_pixel_size(shown(), shown()->distance) * 512, 2, 1e-6);
}

static void any_gesture_interrupts_a_move_with_no_jump(void) {
    for (int gesture = 0; gesture < 4; gesture++) {
        pvy_controller_options options = rig_options();
        options.fly = gesture == 3;
        start_plain(options);
        CHECK_OK(pvy_controller_show_view(&controller, now, 2, 1, 1));
        pass_time(0.4);
        pvy_camera before = *shown();
        const pvy_event_kind kinds[] = {PVY_EVENT_PRESS, PVY_EVENT_TOUCH_DOWN, PVY_EVENT_WHEEL,
                                        PVY_EVENT_KEY_DOWN};
        pvy_event event = pvy_make_event(kinds[gesture], now, middle);
        event.source = PVY_LEFT_BUTTON;
        event.id = 'w';
        event.delta.y = 1;
        CHECK_OK(pvy_controller_event(&controller, event));
        check_same_picture(&before);
        pass_time(3);
        CHECK_NEAR(angle_between(before.orientation, shown()->orientation), 0, 1e-12);
        CHECK(!pvy_controller_is_fitted(&controller));
    }
}

static void switching_projection_keeps_the_scale_at_the_pivot(void) {
    for (int trial = 0; trial < 300; trial++) {
        pvy_controller_options options = rig_options();
        start_random(options);
        CHECK_OK(pvy_controller_clear_model(&controller));
        pvy_camera before = *shown();
        double depth = before.distance * random_between(0.5, 2);
        pvy_vec2 pixels[2] = {random_pixel(&before), random_pixel(&before)};
        options.pivot_mode = PVY_PIVOT_FIXED;
        options.fixed_pivot = pvy_unproject(&before, pixels[0], depth);
        set_options(options);
        for (int flip = 1; flip <= 2; flip++) {
            pvy_projection projection = (pvy_projection)((before.lens.projection + flip) % 2);
            CHECK_OK(pvy_controller_set_projection(&controller, now, projection));
            CHECK(shown()->lens.projection == projection);
            CHECK_ON_PIXEL(options.fixed_pivot, pixels[0]);
            CHECK_ON_PIXEL(pvy_unproject(&before, pixels[1], depth), pixels[1]);
        }
        CHECK_NEAR(pvy_field_of_view(shown()), pvy_field_of_view(&before), 1e-6);
    }
}

static void auto_rotation_turns_between_drags(void) {
    pvy_controller_options options = rig_options();
    options.spin_speed = 0.5;
    start_plain(options);
    CHECK(pass_time(2));
    CHECK_NEAR(angles_shown().x, 1, 1e-9);
    CHECK_OK(send(PVY_EVENT_PRESS, PVY_LEFT_BUTTON, middle));
    CHECK(!pass_time(2));
    CHECK_OK(send(PVY_EVENT_RELEASE, PVY_LEFT_BUTTON, middle));
    CHECK(pass_time(1));
    CHECK_NEAR(angles_shown().x, 1.5, 1e-9);
    CHECK_ON_PIXEL(pvy_xyz(0, 0, 0), middle);
}

static void a_resize_keeps_a_fit_until_the_user_moves(void) {
    start_plain(rig_options());
    CHECK_OK(send(PVY_EVENT_PRESS, PVY_LEFT_BUTTON, middle));
    CHECK_OK(send(PVY_EVENT_RELEASE, PVY_LEFT_BUTTON, middle));
    CHECK_OK(pvy_controller_set_viewport(&controller, now, 200, 900));
    CHECK_NEAR(pixel_of(shown(), cube.max).x, 200 - 8, 1e-9);
    turn_wheel(middle, 1);
    settle();
    pvy_vec3 eye = shown()->eye;
    CHECK_OK(pvy_controller_set_viewport(&controller, now, 900, 200));
    CHECK_POINT(shown()->eye, eye, 0);
}

int main(void) {
    RUN(damping_lags_and_can_be_turned_off);
    RUN(a_flick_has_inertia_unless_the_pointer_rested);
    RUN(a_view_is_reached_the_short_way_in_exactly_its_time);
    RUN(a_move_to_any_camera_is_smooth_and_short);
    RUN(a_long_move_between_close_ups_pulls_back);
    RUN(any_gesture_interrupts_a_move_with_no_jump);
    RUN(switching_projection_keeps_the_scale_at_the_pivot);
    RUN(auto_rotation_turns_between_drags);
    RUN(a_resize_keeps_a_fit_until_the_user_moves);
    return finish_tests();
}
