// The host moves the camera, alone and while the user does.
#include "stage.h"

static void move_by(pvy_move amount, double duration) {
    CHECK_OK(pvy_controller_move_by(&controller, now, &amount, duration));
}

static void set_rate(pvy_move rate) {
    CHECK_OK(pvy_controller_set_rate(&controller, now, &rate));
}

// At once, animated, or at that rate for a second.
static void make_move(pvy_move move, int way) {
    if (way == 2) {
        set_rate(move);
        CHECK(pass_time(1));
        CHECK_OK(pvy_controller_set_rate(&controller, now, NULL));
    } else {
        move_by(move, way);
    }
    settle();
}

static void each_axis_moves_as_its_name_says(void) {
    pvy_controller_options options = stage_options();
    options.orbit_style = PVY_ORBIT_FREE;
    set_blocks(&(pvy_box){{-1, -1, -1}, {1, 1, 1}}, 1);
    for (int way = 0; way < 3; way++) {
        start_stage(options, PVY_PERSPECTIVE, 0, 0);
        double distance = shown()->distance;
        make_move((pvy_move){.orbit = {PVY_PI / 2, 0}}, way);
        CHECK_POINT(shown()->eye, pvy_xyz(distance, 0, 0), 1e-9);
        make_move((pvy_move){.pan = {0.1, 0.05}}, way);
        CHECK_ON_PIXEL(pvy_xyz(0, 0, 0), pvy_xy(560, 440));
        make_move((pvy_move){.zoom = 1}, way);
        CHECK_NEAR(shown()->eye.x, 1 + (distance - 1) / 2, 1e-9);
        pvy_vec3 eye = shown()->eye;
        make_move((pvy_move){.look = {PVY_PI / 2, 0}}, way);
        CHECK_POINT(shown()->eye, eye, 1e-9);
        CHECK_POINT(pvy_forward(shown()), pvy_xyz(0, 0, -1), 1e-9);
        make_move((pvy_move){.travel = {0, 0.5, -1}}, way);
        CHECK_POINT(shown()->eye, pvy_add_scaled(eye, pvy_xyz(0, 0.5, -1), sqrt(12)), 1e-9);
        make_move((pvy_move){.roll = PVY_PI / 2}, way);
        CHECK_POINT(pvy_up(shown()), pvy_xyz(-1, 0, 0), 1e-9);
    }
}

static void animated_moves_add_up(void) {
    start_on_cube(stage_options(), PVY_PERSPECTIVE);
    pvy_vec2 pixel = pixel_of(shown(), pvy_xyz(0, 0, 0));
    for (int press = 0; press < 4; press++) {
        move_by((pvy_move){.orbit = {pvy_radians(15), 0}}, 0.3);
        pass_time(0.1);
        CHECK_ON_PIXEL(pvy_xyz(0, 0, 0), pixel);
    }
    settle();
    CHECK_NEAR(angles_shown().x, PVY_PI / 2, 1e-9);
}

// The host calls in every frame, with the same rate or with that frame's part of it.
static pvy_camera after_two_seconds(pvy_move rate, int hertz, bool by_amounts) {
    start_on_cube(stage_options(), PVY_PERSPECTIVE);
    pvy_move part = rate;
    part.orbit = pvy_xy(rate.orbit.x / hertz, rate.orbit.y / hertz);
    part.pan = pvy_xy(rate.pan.x / hertz, rate.pan.y / hertz);
    part.zoom = rate.zoom / hertz;
    for (int frame = 0; frame < 2 * hertz; frame++) {
        by_amounts ? move_by(part, 0) : set_rate(rate);
        now = 1000 + (frame + 1.0) / hertz;
        pvy_controller_update(&controller, now);
    }
    return *shown();
}

static void the_frame_rate_does_not_matter(void) {
    pvy_move rate = {.orbit = {0.5, 0.2}, .pan = {0.1, -0.05}, .zoom = 0.3};
    pvy_camera wanted = after_two_seconds(rate, 1, false);
    for (int hertz = 20; hertz < 200; hertz += 62) {
        pvy_camera camera = after_two_seconds(rate, hertz, true);
        CHECK_NEAR(jump_between(&wanted, &camera), 0, 0.05);
    }
    rate.look = pvy_xy(0.4, 0.1);
    rate.travel = pvy_xyz(0.1, 0, -0.2);
    wanted = after_two_seconds(rate, 1, false);
    for (int hertz = 20; hertz < 200; hertz += 62) {
        pvy_camera camera = after_two_seconds(rate, hertz, false);
        CHECK_NEAR(jump_between(&wanted, &camera), 0, 1e-6);
    }
}

static void looking_while_travelling_goes_round_a_circle(void) {
    pvy_controller_options options = stage_options();
    options.smoothing = 0;
    set_blocks(&(pvy_box){{-1, -1, -1}, {1, 1, 1}}, 1);
    start_stage(options, PVY_PERSPECTIVE, 0, 0);
    pvy_vec3 center = pvy_add(shown()->eye, pvy_xyz(sqrt(12), 0, 0));
    set_rate((pvy_move){.look = {1, 0}, .travel = {0, 0, -1}});
    for (int step = 0; step < 100; step++) {
        pass_time(0.07);
        CHECK_NEAR(distance_between(shown()->eye, center), sqrt(12), 0.01);
    }
}

static void moves_add_to_a_drag_and_keep_its_point_under_the_pointer(void) {
    for (int by_amounts = 0; by_amounts < 2; by_amounts++) {
        start_on_cube(stage_options(), PVY_PERSPECTIVE);
        pvy_vec3 grabbed = surface_at(pvy_xy(700, 450));
        double depth = pvy_depth_of(shown(), grabbed);
        CHECK_OK(send(PVY_EVENT_PRESS, PVY_RIGHT_BUTTON, pvy_xy(700, 450)));
        for (int frame = 1; frame <= 60; frame++) {
            by_amounts ? move_by((pvy_move){.orbit = {0.5 / 60, 0}, .zoom = 1.0 / 60}, 0)
                       : set_rate((pvy_move){.orbit = {0.5, 0}, .zoom = 1});
            CHECK_OK(send(PVY_EVENT_MOVE, 0, pvy_xy(700 + frame, 450 - frame)));
            pass_time(1.0 / 60);
        }
        CHECK_OK(pvy_controller_set_rate(&controller, now, NULL));
        settle();
        CHECK_ON_PIXEL(grabbed, pvy_xy(760, 390));
        CHECK_NEAR(angles_shown().x, pvy_radians(30) + 0.5, 1e-9);
        CHECK_NEAR(pvy_depth_of(shown(), grabbed), depth / 2, 1e-9);
    }
}

static void a_rate_stops_at_a_limit_and_leaves_it_at_once(void) {
    pvy_controller_options options = stage_options();
    options.limits.max_elevation = 1;
    options.limits.max_distance = 20;
    start_on_cube(options, PVY_PERSPECTIVE);
    set_rate((pvy_move){.orbit = {0, 1}, .zoom = -1});
    pass_time(10);
    set_rate((pvy_move){.orbit = {0, -1}, .zoom = 1});
    pass_time(0.1);
    CHECK_NEAR(angles_shown().y, 0.9, 1e-9);
    CHECK_NEAR(shown()->distance, 20 * pow(2, -0.1), 1e-9);
    pvy_move bad = {.zoom = NAN};
    CHECK(pvy_controller_set_rate(&controller, now, &bad) == PVY_INVALID);
    CHECK(pvy_controller_move_by(&controller, now, &bad, 0) == PVY_INVALID);
}

static void a_rate_takes_a_real_pivot_after_a_pan_on_the_sky(void) {
    for (int by_amounts = 0; by_amounts < 2; by_amounts++) {
        start_on_cube(stage_options(), PVY_PERSPECTIVE);
        for (int frame = 0; frame < 400; frame++) {
            by_amounts ? move_by((pvy_move){.orbit = {1.0 / 60, 0}}, 0)
                       : set_rate((pvy_move){.orbit = {1, 0}});
            if (frame == 10 || frame == 11) {
                CHECK_OK(send(frame == 10 ? PVY_EVENT_PRESS : PVY_EVENT_RELEASE, PVY_RIGHT_BUTTON,
                              moved_by(sky, frame, 0)));
            }
            pass_time(1.0 / 60);
            CHECK(is_in_view(shown(), pvy_xyz(0, 0, 0)));
        }
    }
}

static void a_turn_that_never_stops_takes_a_new_pivot_in_a_close_up(void) {
    set_blocks(&(pvy_box){{-10, -0.5, -0.5}, {10, 0.5, 0.5}}, 1);
    start_stage(stage_options(), PVY_PERSPECTIVE, 0, 0);
    set_rate((pvy_move){.orbit = {0.001, 0}, .pan = {0.6, 0}});
    pass_time(1);
    set_rate((pvy_move){.orbit = {0.001, 0}, .zoom = 2.5});
    pass_time(1);
    pvy_vec3 looked_at = surface_at(stage_middle);
    set_rate((pvy_move){.orbit = {1, 0}, .pan = {1e-4, 0}});
    pass_time(1);
    CHECK_NEAR(pixels_between(pixel_of(shown(), looked_at), stage_middle), 0, 1);
}

static void a_zoom_rate_still_slows_before_a_face_after_a_notch(void) {
    set_blocks(&(pvy_box){{-1, -1, -1}, {1, 1, 1}}, 1);
    start_stage(stage_options(), PVY_PERSPECTIVE, 0, 0);
    set_rate((pvy_move){.zoom = 1});
    turn_wheel(sky, 1);
    pass_time(10);
    CHECK(shown()->eye.z > 1 && shown()->eye.z < 1.01);
}

static void a_rate_waits_for_a_command_and_then_goes_on(void) {
    start_on_cube(stage_options(), PVY_PERSPECTIVE);
    set_rate((pvy_move){.orbit = {0.1, 0}});
    CHECK_OK(pvy_controller_set_projection(&controller, now, PVY_ORTHOGRAPHIC));
    CHECK_OK(pvy_controller_show_view(&controller, now, 1, 0, 1));
    for (int frame = 0; frame < 8; frame++) {
        set_rate((pvy_move){.orbit = {0.1, 0}});
        CHECK(pass_time(0.25));
    }
    CHECK_NEAR(pixels_between(angles_shown(), pvy_xy(1.1, 0)), 0, 1e-9);
}

static void starting_and_stopping_to_follow_moves_nothing_while_spinning(void) {
    pvy_controller_options options = stage_options();
    options.spin_speed = 0.5;
    start_on_cube(options, PVY_PERSPECTIVE);
    for (int step = 0; step < 4; step++) {
        pass_time(5);
        const pvy_camera before = *shown();
        CHECK_OK(step % 2 ? pvy_controller_stop_following(&controller)
                          : pvy_controller_follow(&controller, pvy_xyz(1 - step, 0, 0), NULL));
        pass_time(0);
        CHECK_NEAR(jump_between(&before, shown()), 0, 1e-6);
    }
}

static void a_followed_selection_stays_fitted_through_a_resize(void) {
    start_on_cube(stage_options(), PVY_PERSPECTIVE);
    for (int frame = 0; frame < 100; frame++) {
        pvy_vec3 place = {0.05 * frame, 0, 0};
        set_blocks(
            &(pvy_box){pvy_subtract(place, pvy_xyz(1, 1, 1)), pvy_add(place, pvy_xyz(1, 1, 1))}, 1);
        CHECK_OK(pvy_controller_set_focus_box(&controller, cube));
        CHECK_OK(pvy_controller_follow(&controller, place, NULL));
        CHECK_OK(frame == 0 ? pvy_controller_fit(&controller, now, 0) : PVY_OK);
    }
    CHECK_OK(pvy_controller_set_viewport(&controller, now, 400, 800));
    CHECK(corners_in_view() == 8);
}

static pvy_vec3 place_at(double time) {
    return pvy_xyz(3 * sin(time - 1000), 0.5 * (time - 1000), 0);
}

static pvy_quat turn_at(double time) {
    return pvy_quat_about(pvy_xyz(1, 2, 0), time - 1000);
}

// An orbit, a flick and an animated move, while the cube's frame moves or not.
static void drag_while_following(int hertz, bool moves, bool turns) {
    start_on_cube(stage_options(), PVY_PERSPECTIVE);
    CHECK_OK(
        pvy_controller_follow(&controller, place_at(now), turns ? &(pvy_quat){0, 0, 0, 1} : NULL));
    CHECK_OK(send(PVY_EVENT_PRESS, PVY_LEFT_BUTTON, sky));
    for (int tick = 1; tick <= 240; tick++) {
        now = 1000 + tick / 240.0;
        if (tick % 4 == 0 && tick <= 160) {
            CHECK_OK(send(tick < 160 ? PVY_EVENT_MOVE : PVY_EVENT_RELEASE, PVY_LEFT_BUTTON,
                          moved_by(sky, tick, tick / 3.0)));
        }
        if (tick == 200) {
            move_by((pvy_move){.orbit = {1, 0.3}}, 0.5);
        }
        if (tick % (240 / hertz) == 0) {
            double time = moves ? now : 1000;
            pvy_quat turn = turn_at(time);
            CHECK_OK(pvy_controller_follow(&controller, place_at(time), turns ? &turn : NULL));
            pvy_controller_update(&controller, now);
        }
    }
}

static void following_carries_a_drag_as_if_the_thing_stood_still(void) {
    for (int trial = 0; trial < 6; trial++) {
        bool turns = trial % 2;
        drag_while_following(60, false, turns);
        const pvy_camera still = *shown();
        drag_while_following(30 << trial / 2, true, turns);
        for (int i = 0; i < 8; i++) {
            pvy_vec3 corner = turns ? pvy_rotate(turn_at(now), block_corners[i]) : block_corners[i];
            CHECK_ON_PIXEL(pvy_add(place_at(now), corner), pixel_of(&still, block_corners[i]));
        }
    }
}

static void what_is_followed_is_the_pivot_and_stopping_moves_nothing(void) {
    start_on_cube(stage_options(), PVY_PERSPECTIVE);
    const pvy_camera before = *shown();
    CHECK_OK(pvy_controller_follow(&controller, pvy_xyz(1, 0, 0), NULL));
    CHECK_OK(pvy_controller_stop_following(&controller));
    CHECK_OK(pvy_controller_follow(&controller, pvy_xyz(0, 1, 0), NULL));
    check_same_picture(&before);
    CHECK_OK(pvy_controller_follow(&controller, pvy_xyz(0, 2, 0), NULL));
    CHECK_POINT(orbit(stage_middle, 20, 0), pvy_xyz(0, 2, 0), 0);
    CHECK(pvy_controller_follow(&controller, pvy_xyz(NAN, 0, 0), NULL) == PVY_INVALID);
}

int main(void) {
    RUN(each_axis_moves_as_its_name_says);
    RUN(animated_moves_add_up);
    RUN(the_frame_rate_does_not_matter);
    RUN(looking_while_travelling_goes_round_a_circle);
    RUN(moves_add_to_a_drag_and_keep_its_point_under_the_pointer);
    RUN(a_rate_stops_at_a_limit_and_leaves_it_at_once);
    RUN(a_rate_takes_a_real_pivot_after_a_pan_on_the_sky);
    RUN(a_turn_that_never_stops_takes_a_new_pivot_in_a_close_up);
    RUN(a_zoom_rate_still_slows_before_a_face_after_a_notch);
    RUN(a_rate_waits_for_a_command_and_then_goes_on);
    RUN(starting_and_stopping_to_follow_moves_nothing_while_spinning);
    RUN(a_followed_selection_stays_fitted_through_a_resize);
    RUN(following_carries_a_drag_as_if_the_thing_stood_still);
    RUN(what_is_followed_is_the_pivot_and_stopping_moves_nothing);
    return finish_tests();
}
