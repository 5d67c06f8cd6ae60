// What an orbit turns about, and what a miss does, with a true pick.
#include "stage.h"

static void orbits_after_a_fit_all_turn_about_its_center(void) {
    int cropped = 0;
    for (int trial = 0; trial < 300; trial++) {
        set_random_blocks();
        start_stage(stage_options(), (pvy_projection)(trial % 2), 30, 25);
        for (int step = 0; step < 4; step++) {
            pvy_vec3 way = pvy_scale(random_point(), 200);
            CHECK_POINT(orbit(random_pixel(shown()), way.x, way.y), pvy_box_center(cube), 0);
            cropped += corners_in_view() < 8 * block_count;
            if (step == 1) { // Neither a nudge nor a zoom out goes into the model.
                drag(PVY_RIGHT_BUTTON, sky, moved_by(sky, 20, 10));
                zoom_at(random_pixel(shown()), -3);
            }
        }
    }
    CHECK(cropped > 300);
}

static void the_pivot_goes_to_the_pointer_in_a_close_up_and_comes_back(void) {
    for (int projection = 0; projection < 2; projection++) {
        start_on_cube(stage_options(), (pvy_projection)projection);
        orbit(sky, 40, 30);
        zoom_at(stage_middle, 8);
        pvy_vec3 grabbed = surface_at(pvy_xy(700, 450));
        CHECK_POINT(orbit(pvy_xy(700, 450), 10, 5), grabbed, 1e-9);
        CHECK_POINT(orbit(pvy_xy(500, 300), -10, -5), grabbed, 1e-9);
        zoom_at(stage_middle, -8);
        CHECK_POINT(orbit(stage_middle, 10, 5), pvy_xyz(0, 0, 0), 0);

        drag(PVY_RIGHT_BUTTON, stage_middle, pvy_xy(1100, 400));
        grabbed = surface_at(pvy_xy(1100, 400));
        CHECK_POINT(orbit(pvy_xy(1100, 400), 10, 5), grabbed, 1e-9);
    }
}

static void a_press_that_does_not_move_settles_no_pivot(void) {
    start_on_cube(stage_options(), PVY_PERSPECTIVE);
    zoom_at(stage_middle, 8);
    orbit(stage_middle, 0, 0);
    pvy_vec3 grabbed = surface_at(pvy_xy(700, 450));
    CHECK_POINT(orbit(pvy_xy(700, 450), 10, 5), grabbed, 1e-9);
}

static void a_miss_pivots_on_something_in_view_or_on_the_last_real_pivot(void) {
    start_on_cube(stage_options(), PVY_PERSPECTIVE);
    go_to(pvy_xyz(1.3, 0, 4), pvy_xyz(1.3, 0, -9));
    const pvy_camera before = *shown();
    pvy_vec3 pivot = orbit(pvy_xy(1200, 400), 30, 0);
    CHECK(is_in_view(&before, pivot) && fabs(distance_to_blocks(pivot)) < 1e-9);

    drag(PVY_RIGHT_BUTTON, pvy_xy(1270, 400), pvy_xy(-3000, 400));
    CHECK(!sees_blocks());
    CHECK_NEAR(distance_to_blocks(orbit(stage_middle, 30, 0)), 0, 1e-9);
}

static void a_model_that_is_given_again_keeps_its_pivot(void) {
    start_on_cube(stage_options(), PVY_PERSPECTIVE);
    orbit(sky, -67, 130);
    CHECK(corners_in_view() < 8);
    set_blocks(&(pvy_box){{-0.9, -1, -1}, {1.1, 1, 1}}, 1);
    CHECK_OK(pvy_controller_set_points(&controller, &block_points, 1));
    CHECK_POINT(orbit(stage_middle, 10, 0), pvy_xyz(0.1, 0, 0), 1e-12);
}

// A part at the target, with a floor that runs far behind it. The part is a post, or two with a gap
// at the target that shows the floor.
static void look_at_part_on_floor(bool has_gap) {
    const pvy_box boxes[] = {{{-200, -1.1, -200}, {200, -1, 10}},
                             {{-0.5, -1, -0.1}, {has_gap ? -0.1 : 0.5, 0.5, 0}},
                             {{0.1, -1, -0.1}, {0.5, 0.5, 0}}};
    set_blocks(boxes, 3);
    start_stage(stage_options(), PVY_PERSPECTIVE, 0, 0);
    go_to(pvy_xyz(0, 0.1, 5), pvy_xyz(0, 0, 0));
    pvy_vec2 far_floor = {100, 385};
    CHECK(pvy_depth_of(shown(), surface_at(far_floor)) > 80);
    drag(PVY_RIGHT_BUTTON, far_floor, far_floor);
}

static void a_miss_moves_what_is_looked_at_as_far_as_the_pointer(void) {
    const pvy_vec3 part = {0, 0, 0};
    for (int has_gap = 0; has_gap < 2; has_gap++) {
        look_at_part_on_floor(has_gap);
        drag(PVY_RIGHT_BUTTON, sky, moved_by(sky, 20, 0));
        CHECK_NEAR(pixel_of(shown(), part).x, 660, 1);

        look_at_part_on_floor(has_gap);
        zoom_at(sky, 1);
        CHECK_NEAR(pvy_depth_of(shown(), part), 4.5, 0.05);

        look_at_part_on_floor(has_gap);
        CHECK_POINT(orbit(sky, 20, 0), part, 0.3);
    }
}

static void a_miss_makes_few_picks_and_an_update_none(void) {
    start_on_cube(stage_options(), PVY_PERSPECTIVE);
    go_to(pvy_xyz(9, 0, 4), pvy_xyz(9, 0, 0));
    pick_count = 0;
    zoom_at(sky, 20);
    CHECK(pick_count > 1 && pick_count <= 50);
}

static void a_sphere_fit_stays_in_view_through_any_orbit(void) {
    const double corners[] = {0, 0, 0, 4, 0, 0, 0, 4, 0, 0, 0, 4};
    pvy_point_set tetrahedron = pvy_double_points(corners, 4);
    pvy_controller_options options = rig_options();
    options.fit_kind = PVY_FIT_SPHERE;
    start_plain(options);
    CHECK_OK(pvy_controller_set_points(&controller, &tetrahedron, 1));
    CHECK_OK(pvy_controller_fit(&controller, now, 0));
    for (int step = 0; step < 100; step++) {
        pvy_vec3 way = pvy_scale(random_point(), 200);
        CHECK_POINT(orbit(sky, way.x, way.y), pvy_xyz(4.0 / 3, 4.0 / 3, 4.0 / 3), 1e-9);
        for (const double *at = corners; at < corners + 12; at += 3) {
            CHECK(is_in_view(shown(), pvy_xyz(at[0], at[1], at[2])));
        }
    }
}

static void a_trackpad_there_and_back_returns(void) {
    pvy_controller_options options = stage_options();
    options.bindings = pvy_preset_bindings(PVY_PRESET_BLENDER);
    const uint32_t modifiers[] = {0, PVY_SHIFT, PVY_CONTROL};
    for (int action = 0; action < 3; action++) {
        start_on_cube(options, PVY_PERSPECTIVE);
        zoom_at(stage_middle, 6);
        const pvy_camera before = *shown();
        for (int step = 0; step < 80; step++) { // The orbit goes over the pole.
            pvy_event event = pvy_make_event(PVY_EVENT_SCROLL, now, pvy_xy(700, 450));
            event.delta = step < 40 ? pvy_xy(7, 10) : pvy_xy(-7, -10);
            event.modifiers = modifiers[action];
            CHECK_OK(pvy_controller_event(&controller, event));
            pass_time(0.01);
        }
        CHECK_NEAR(jump_between(&before, shown()), 0, 1e-6);
    }
}

static void a_view_turns_about_a_fixed_pivot_all_the_way(void) {
    pvy_controller_options options = stage_options();
    options.pivot_mode = PVY_PIVOT_FIXED;
    options.fixed_pivot = pvy_xyz(1, 0.5, 1);
    for (int projection = 0; projection < 2; projection++) {
        start_on_cube(options, (pvy_projection)projection);
        zoom_at(stage_middle, 2);
        pvy_vec2 pixel = pixel_of(shown(), options.fixed_pivot);
        CHECK_OK(pvy_controller_show_view(&controller, now, 2, -0.5, 1));
        while (pass_time(0.1)) {
            CHECK_ON_PIXEL(options.fixed_pivot, pixel);
        }
        CHECK_ON_PIXEL(options.fixed_pivot, pixel);
        CHECK_NEAR(pixels_between(angles_shown(), pvy_xy(2, -0.5)), 0, 1e-9);
    }
}

static void a_view_turns_about_the_target_unless_that_loses_the_model(void) {
    start_on_cube(stage_options(), PVY_PERSPECTIVE);
    go_to(pvy_xyz(1, 0, 20), pvy_xyz(1, 0, 1));
    CHECK_OK(pvy_controller_show_view(&controller, now, PVY_PI / 2, PVY_PI / 2, 0));
    CHECK_POINT(pvy_target(shown()), pvy_xyz(1, 0, 1), 1e-9);

    go_to(pvy_xyz(7, 0, 20), pvy_xyz(7, 0, 0));
    CHECK_OK(pvy_controller_show_view(&controller, now, PVY_PI / 2, PVY_PI / 2, 0));
    CHECK(corners_in_view() == 8);
}

static void a_move_between_two_views_from_one_eye_keeps_the_eye(void) {
    const pvy_vec3 eye = {0, 2, 9};
    start_on_cube(stage_options(), PVY_PERSPECTIVE);
    go_to(eye, pvy_xyz(0, 0, 0));
    pvy_camera other = *shown();
    CHECK_OK(pvy_look_at(&other, eye, pvy_xyz(20, 5, 15), other.world_up));
    CHECK_OK(pvy_controller_move_to(&controller, now, &other, 1));
    while (pass_time(0.05)) {
        CHECK_POINT(shown()->eye, eye, 1e-9);
    }
}

static bool shows_a_corner(void *context, const pvy_camera *camera, pvy_vec2 pixel) {
    (void)context, (void)pixel;
    return is_in_view(camera, pvy_xyz(1, 1, 1));
}

static void a_zoom_stops_short_of_a_blank_picture(void) {
    pvy_controller_options options = stage_options();
    options.has_detail = shows_a_corner;
    start_on_cube(options, PVY_PERSPECTIVE);
    pvy_vec2 pixel = moved_by(pixel_of(shown(), pvy_xyz(1, 1, 1)), -10, 40);
    pvy_vec3 point = surface_at(pixel);
    zoom_at(pixel, 100);
    CHECK(is_in_view(shown(), pvy_xyz(1, 1, 1)));
    pvy_camera closer = *shown();
    CHECK_OK(pvy_zoom_toward(&closer, point, 0.9, 0, INFINITY));
    CHECK(!is_in_view(&closer, pvy_xyz(1, 1, 1)));
    double depth = pvy_depth_of(shown(), point);
    zoom_at(pixel, -1);
    CHECK_NEAR(pvy_depth_of(shown(), point) / depth, 1 / 0.9, 1e-9);
}

int main(void) {
    RUN(orbits_after_a_fit_all_turn_about_its_center);
    RUN(the_pivot_goes_to_the_pointer_in_a_close_up_and_comes_back);
    RUN(a_press_that_does_not_move_settles_no_pivot);
    RUN(a_miss_pivots_on_something_in_view_or_on_the_last_real_pivot);
    RUN(a_model_that_is_given_again_keeps_its_pivot);
    RUN(a_miss_moves_what_is_looked_at_as_far_as_the_pointer);
    RUN(a_miss_makes_few_picks_and_an_update_none);
    RUN(a_sphere_fit_stays_in_view_through_any_orbit);
    RUN(a_trackpad_there_and_back_returns);
    RUN(a_view_turns_about_a_fixed_pivot_all_the_way);
    RUN(a_view_turns_about_the_target_unless_that_loses_the_model);
    RUN(a_move_between_two_views_from_one_eye_keeps_the_eye);
    RUN(a_zoom_stops_short_of_a_blank_picture);
    return finish_tests();
}
