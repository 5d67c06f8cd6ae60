// The controller in orthographic, and switching between the projections.
#include "stage.h"

static const pvy_box shaft = {{-0.5, -0.5, -30}, {0.5, 0.5, 30}};

static void switch_over(double duration) {
    pvy_projection other =
        (pvy_projection)(1 - pvy_controller_destination(&controller).lens.projection);
    CHECK_OK(pvy_controller_animate_projection(&controller, now, other, duration));
}

static double view_height(void) {
    return pvy_pixel_size(shown(), shown()->distance) * shown()->height;
}

static void zooming_in_on_one_step_and_out_on_another_keeps_the_target_near(void) {
    const pvy_box steps[] = {{{-2, -1, -1}, {0, 1, 1}}, {{0, -1, -1}, {2, 1, 0}}};
    for (int mode = 0; mode < 2; mode++) {
        pvy_controller_options options = stage_options();
        options.pivot_mode = (pvy_pivot_mode)mode;
        set_blocks(steps, 2);
        start_stage(options, PVY_ORTHOGRAPHIC, 0, 0);
        zoom_at(pvy_xy(639, 400), 30);
        zoom_at(pvy_xy(700, 400), -30);
        CHECK_NEAR(pvy_target(shown()).z, 0, 1e-9);
        CHECK_OK(pvy_controller_show_view(&controller, now, 0, PVY_PI / 2, 0));
        CHECK(corners_in_view() >= 12);
    }
}

static void a_view_after_a_zoom_in_and_out_is_centered_as_before(void) {
    start_on_cube(stage_options(), PVY_ORTHOGRAPHIC);
    zoom_at(stage_middle, 5);
    zoom_at(stage_middle, -5);
    CHECK_OK(pvy_controller_show_view(&controller, now, PVY_PI / 2, 0, 0));
    CHECK_ON_PIXEL(pvy_xyz(0, 0, 0), stage_middle);
}

static void a_fitted_model_is_fitted_in_the_other_projection(void) {
    for (int trial = 0; trial < 200; trial++) {
        set_random_blocks();
        if (trial < 4) {
            set_blocks(&shaft, 1);
        }
        start_stage(stage_options(), (pvy_projection)(trial % 2), trial < 4 ? 0 : 2 * trial,
                    trial < 4 ? 0 : 0.25 * trial);
        const pvy_camera first = *shown();
        switch_over(trial / 2 % 2);
        settle();
        pvy_camera fitted = *shown();
        CHECK_OK(pvy_fit_points(&fitted, &block_points, 1, NULL));
        CHECK(fitted.lens.projection != first.lens.projection);
        CHECK(pvy_controller_is_fitted(&controller) && corners_in_view() == 8 * block_count);
        CHECK_NEAR(jump_between(&fitted, shown()), 0, 1e-6);
        switch_over(0);
        CHECK_NEAR(jump_between(&first, shown()), 0, 1e-6);
    }
}

static void switching_there_and_back_restores_any_picture(void) {
    for (int trial = 0; trial < 1000; trial++) {
        pvy_controller_options options = stage_options();
        options.pivot_mode = (pvy_pivot_mode)(trial % 3);
        set_random_blocks();
        start_stage(options, (pvy_projection)(trial % 2), 30, 25);
        zoom_at(random_pixel(shown()), 1 + random_below(15));
        orbit(random_pixel(shown()), 100 * random_below(2), 0);
        const pvy_camera before = *shown();
        switch_over(0);
        switch_over(0);
        for (int i = 0; i < 8 * block_count; i++) {
            if (is_in_view(&before, block_corners[i])) {
                CHECK_ON_PIXEL(block_corners[i], pixel_of(&before, block_corners[i]));
            }
        }
    }
}

static void the_eye_stays_out_of_a_shaft_seen_end_on(void) {
    for (int trial = 0; trial < 12; trial++) {
        pvy_controller_options options = trial % 2 ? stage_options() : rig_options();
        options.pivot_mode = (pvy_pivot_mode)(trial / 2 % 3);
        surface_depth = NAN;
        set_blocks(&shaft, 1);
        start_stage(options, PVY_ORTHOGRAPHIC, 0, 0);
        drag(PVY_RIGHT_BUTTON, sky, moved_by(sky, 5, 5));
        zoom_at(stage_middle, trial > 6 && trial % 2 ? 10 : -1);
        pvy_vec3 on_end = {0.05, 0.05, 30};
        pvy_vec2 pixel = pixel_of(shown(), on_end);
        switch_over(0);
        CHECK(shown()->eye.z > 30);
        CHECK_ON_PIXEL(on_end, pixel);
    }
}

static void no_greatest_distance_crops_an_orthographic_fit(void) {
    for (int step = 1; step < 10; step++) {
        pvy_controller_options options = stage_options();
        options.limits.max_distance = step;
        start_on_cube(options, PVY_ORTHOGRAPHIC);
        CHECK(corners_in_view() == 8 && shown()->distance <= step);
        double fitted = view_height();
        zoom_at(stage_middle, -50);
        CHECK_NEAR(view_height(), fmax(fitted, step * 2 * tan(pvy_radians(15))), 1e-9);
    }
}

static void one_least_distance_stops_every_view_at_one_scale(void) {
    pvy_controller_options options = stage_options();
    options.limits.min_distance = 0.5;
    set_blocks(&shaft, 1);
    for (int view = 0; view < 4; view++) {
        start_stage(options, (pvy_projection)(view % 2), view < 2 ? 0 : 90, 0);
        for (int turn = 0; turn < 20; turn++) {
            zoom_at(stage_middle, 5);
        }
        CHECK_NEAR(view_height(), tan(pvy_radians(15)), 1e-9);
        CHECK(shown()->distance >= 0.5);
    }
}

static void a_switch_within_the_limits_keeps_the_picture_and_the_limits_return(void) {
    pvy_controller_options options = stage_options();
    options.limits.min_distance = 2;
    start_on_cube(options, PVY_PERSPECTIVE);
    go_to(pvy_xyz(0.6, 0.6, 2), pvy_xyz(0.6, 0.6, 0));
    pvy_vec3 point = surface_at(pvy_xy(900, 400));
    for (int flip = 0; flip < 3; flip++) {
        switch_over(0);
        CHECK_ON_PIXEL(point, pvy_xy(900, 400));
    }
    zoom_at(stage_middle, -20);
    zoom_at(stage_middle, 50);
    CHECK_NEAR(view_height(), 4 * tan(pvy_radians(15)), 1e-9);
}

static bool pick_as_drawn(void *context, const pvy_camera *camera, pvy_vec2 pixel, double *depth) {
    (void)camera;
    return pick_blocks(context, shown(), pixel, depth);
}

static void a_depth_buffer_serves_during_a_dolly_zoom_and_a_command_ends_it(void) {
    pvy_controller_options options = stage_options();
    options.pick = pick_as_drawn;
    start_on_cube(options, PVY_PERSPECTIVE);
    switch_over(1);
    pass_time(0.9);
    pvy_vec3 anchor = {0, 0, 0};
    CHECK_OK(send(PVY_EVENT_PRESS, PVY_RIGHT_BUTTON, stage_middle));
    pvy_controller_action(&controller, &anchor);
    CHECK_NEAR(distance_to_blocks(anchor), 0, 0.01);
    CHECK_OK(pvy_controller_set_projection(&controller, now, PVY_ORTHOGRAPHIC));
    CHECK(shown()->lens.projection == PVY_ORTHOGRAPHIC);
    switch_over(1);
    CHECK_OK(pvy_controller_fit(&controller, now, 0.2));
    CHECK(!pass_time(0.21));
}

// Also checks a switch that is reversed halfway.
static void an_animated_switch_is_a_smooth_dolly_zoom(void) {
    for (int trial = 0; trial < 4; trial++) {
        start_on_cube(stage_options(), (pvy_projection)(trial % 2));
        zoom_at(stage_middle, -3);
        const pvy_camera first = *shown();
        pvy_vec3 beside_center = pvy_add(pvy_right(&first), pvy_up(&first));
        pvy_camera before = first;
        switch_over(1);
        int frames = 0;
        for (bool moving = true; moving; frames++) {
            moving = pass_time(1.0 / 64);
            CHECK_ON_PIXEL(beside_center, pixel_of(&first, beside_center));
            CHECK(corners_in_view() == 8);
            for (int i = 0; i < 8; i++) {
                CHECK(pixels_between(pixel_of(&before, block_corners[i]),
                                     pixel_of(shown(), block_corners[i])) < 2);
            }
            before = *shown();
            if (trial >= 2 && frames == 31) {
                switch_over(1);
            }
        }
        CHECK(frames == (trial < 2 ? 64 : 96));
        CHECK((shown()->lens.projection == first.lens.projection) == (trial >= 2));
    }
}

static void a_gesture_does_not_leave_a_switch_half_made(void) {
    start_on_cube(stage_options(), PVY_PERSPECTIVE);
    switch_over(1);
    pass_time(0.5);
    const pvy_camera before = *shown();
    CHECK_OK(send(PVY_EVENT_PRESS, PVY_LEFT_BUTTON, sky));
    CHECK_NEAR(jump_between(&before, shown()), 0, 1e-6);
    slide(sky, stage_middle);
    settle();
    CHECK(shown()->lens.projection == PVY_ORTHOGRAPHIC);
}

int main(void) {
    RUN(zooming_in_on_one_step_and_out_on_another_keeps_the_target_near);
    RUN(a_view_after_a_zoom_in_and_out_is_centered_as_before);
    RUN(a_fitted_model_is_fitted_in_the_other_projection);
    RUN(switching_there_and_back_restores_any_picture);
    RUN(the_eye_stays_out_of_a_shaft_seen_end_on);
    RUN(no_greatest_distance_crops_an_orthographic_fit);
    RUN(one_least_distance_stops_every_view_at_one_scale);
    RUN(a_switch_within_the_limits_keeps_the_picture_and_the_limits_return);
    RUN(a_depth_buffer_serves_during_a_dolly_zoom_and_a_command_ends_it);
    RUN(an_animated_switch_is_a_smooth_dolly_zoom);
    RUN(a_gesture_does_not_leave_a_switch_half_made);
    return finish_tests();
}
