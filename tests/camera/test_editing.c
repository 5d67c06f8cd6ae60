// Selections, planes, clicks, rectangles and scales.
#include "stage.h"

// A 10 mm bolt in the middle of a 50 m plant.
static const pvy_box plant[] = {{{-25, -5, -25}, {25, -4, 25}},
                                {{-25, 20, -25}, {25, 21, 25}},
                                {{2, 1, 3}, {2.01, 1.005, 3.005}}};

static void start_in_plant(pvy_controller_options options) {
    set_blocks(plant, 3);
    start_stage(options, PVY_PERSPECTIVE, 30, 25);
}

static void check_fitted_to(pvy_box box) {
    pvy_camera fitted = *shown();
    CHECK_OK(pvy_fit_box(&fitted, box, NULL));
    check_same_picture(&fitted);
}

static void check_planes_hold(pvy_box box) {
    for (int corner = 0; corner < 8; corner++) {
        double depth = pvy_depth_of(shown(), pvy_box_corner(box, corner));
        CHECK(depth < shown()->lens.far_plane && (depth < 0 || depth > shown()->lens.near_plane));
    }
}

static void fits_pivots_and_resizes_follow_the_focus_and_the_planes_the_scene(void) {
    start_in_plant(stage_options());
    pvy_point_set bolt = pvy_double_points(&block_corners[16].x, 8);
    const pvy_camera before = *shown();
    CHECK_OK(pvy_controller_set_focus_points(&controller, &bolt, 1));
    check_same_picture(&before);
    CHECK_POINT(orbit(sky, 10, 0), pvy_box_center(plant[2]), 0);
    CHECK_OK(pvy_controller_fit(&controller, now, 0.3));
    settle();
    CHECK_OK(pvy_controller_set_points(&controller, &block_points, 1));
    CHECK_OK(pvy_controller_set_viewport(&controller, now, 500, 900));
    check_fitted_to(plant[2]);
    check_planes_hold(plant[2]);
    check_planes_hold(cube);
    CHECK(shown()->lens.far_plane / shown()->lens.near_plane < 2e4);
    CHECK_POINT(orbit(sky, 90, 20), pvy_box_center(plant[2]), 0);
    zoom_at(pvy_xy(250, 450), -90);
    CHECK(shown()->distance > 100);

    CHECK_OK(pvy_controller_clear_focus(&controller));
    CHECK_OK(pvy_controller_fit(&controller, now, 0));
    check_fitted_to(cube);
    CHECK_OK(pvy_controller_set_focus_box(&controller, (pvy_box){plant[2].min, plant[2].min}));
    CHECK_OK(pvy_controller_fit(&controller, now, 0));
    CHECK_NEAR(pvy_pixel_size(shown(), shown()->distance) * 500, pvy_box_diagonal(cube) / 100, 0.1);
}

static void the_near_plane_follows_a_zoom_to_a_bolt_and_never_cuts_it(void) {
    pvy_controller_options options = stage_options();
    options.adaptive_near = true;
    start_in_plant(options);
    pvy_vec3 bolt = pvy_box_center(plant[2]);
    go_to(pvy_add(bolt, pvy_xyz(1, 1, 5)), bolt);
    for (int turn = 0; turn < 16; turn++) {
        zoom_at(stage_middle, 5);
        double depth = pvy_depth_of(shown(), surface_at(stage_middle));
        CHECK(depth < pvy_depth_of(shown(), bolt));
        CHECK(shown()->lens.near_plane <= depth / 9.9);
        CHECK(shown()->lens.near_plane >= fmin(depth / 40, shown()->lens.far_plane / 1.01e4));
    }
}

static void the_near_plane_stays_close_unless_asked_and_spares_a_model_ahead(void) {
    const pvy_box terrain = {{-5e4, -1, -5e4}, {5e4, -1, 5e4}};
    pvy_controller_options options = stage_options();
    set_blocks(&(pvy_box){{-0.5, -0.5, -50}, {0.5, 0.5, 50}}, 1);
    for (int adaptive = 0; adaptive < 2; adaptive++) {
        options.adaptive_near = adaptive;
        start_stage(options, PVY_PERSPECTIVE, 0, 0);
        CHECK_OK(pvy_controller_set_scene_box(&controller, &terrain));
        CHECK(corners_in_view() == 8);
        CHECK((shown()->lens.near_plane > 1e-4 * shown()->distance) == adaptive);
    }
}

static void selecting_and_deselecting_keeps_the_fits_center(void) {
    const pvy_box corner_blocks[] = {
        {{0, 0, 0}, {4, 1, 1}}, {{0, 0, 0}, {1, 4, 1}}, {{0, 0, 0}, {1, 1, 4}}};
    for (int kind = 0; kind < 2; kind++) {
        pvy_controller_options options = stage_options();
        options.fit_kind = (pvy_fit_kind)kind;
        set_blocks(corner_blocks, 3);
        start_stage(options, PVY_PERSPECTIVE, 30, 25);
        pvy_vec3 center = orbit(sky, 300, 130);
        CHECK(kind == PVY_FIT_SPHERE || corners_in_view() < 24);
        CHECK_OK(pvy_controller_set_focus_box(&controller, blocks[0]));
        CHECK_OK(pvy_controller_clear_focus(&controller));
        CHECK_POINT(orbit(stage_middle, 10, 0), center, 0);
    }
}

static void the_scene_box_is_drawn_and_not_fitted(void) {
    const pvy_box grid = {{-1000, -1, -1000}, {1000, -1, 1000}};
    for (int projection = 0; projection < 2; projection++) {
        start_on_cube(stage_options(), (pvy_projection)projection);
        CHECK_OK(pvy_controller_set_scene_box(&controller, &grid));
        check_planes_hold(grid);
        CHECK_OK(pvy_controller_set_viewport(&controller, now, 600, 800));
        check_fitted_to(cube);
        check_planes_hold(grid);
        zoom_at(sky, -80);
        CHECK(pvy_pixel_size(shown(), shown()->distance) * 600 > 2000);
        CHECK_OK(pvy_controller_set_scene_box(&controller, NULL));
        CHECK(shown()->lens.far_plane - shown()->lens.near_plane < 10);
    }
}

static void fixed_planes_stay_and_an_orthographic_zoom_does_not_cut_with_them(void) {
    pvy_controller_options options = stage_options();
    options.fixed_planes = true;
    options.fixed_near = 0.1;
    options.fixed_far = 500;
    start_on_cube(options, PVY_PERSPECTIVE);
    orbit(sky, 30, 10);
    CHECK(shown()->lens.near_plane == 0.1 && shown()->lens.far_plane == 500);
    CHECK_OK(pvy_controller_set_projection(&controller, now, PVY_ORTHOGRAPHIC));
    zoom_at(stage_middle, 40);
    CHECK(shown()->lens.near_plane == 0.1 && shown()->lens.far_plane == 500);
    CHECK(pvy_depth_of(shown(), pvy_xyz(0, 0, 0)) > 2);
    CHECK_OK(pvy_controller_zoom_to_rectangle(&controller, now, sky, stage_middle, 0));
    zoom_at(stage_middle, -50);
    CHECK(corners_in_view() == 8);
    set_options(stage_options());
    CHECK(shown()->lens.far_plane < 20);
    options.fixed_far = 0.1;
    CHECK(pvy_controller_set_options(&controller, now, &options) == PVY_INVALID);
}

static void a_cleared_model_is_never_read_again(void) {
    pvy_controller_options options = stage_options();
    options.spin_speed = 1;
    start_on_cube(options, PVY_PERSPECTIVE);
    pvy_point_set *owned = malloc(sizeof *owned);
    *owned = block_points;
    CHECK_OK(pvy_controller_set_points(&controller, owned, 1));
    CHECK_OK(pvy_controller_set_focus_points(&controller, owned, 1));
    go_to(pvy_xyz(0, 0, 2), pvy_xyz(0, 0, 0));
    owned->data = NULL; // A read now crashes, with or without a sanitizer.
    const pvy_camera before = *shown();
    CHECK_OK(pvy_controller_clear_model(&controller));
    check_same_picture(&before);
    set_options(stage_options());
    orbit(sky, 30, 10);
    CHECK_OK(pvy_controller_set_projection(&controller, now, PVY_ORTHOGRAPHIC));
    CHECK(pvy_controller_fit(&controller, now, 0) == PVY_EMPTY);
    free(owned);
}

static pvy_controller_options clicking_options(pvy_preset preset) {
    pvy_controller_options options = stage_options();
    options.bindings = pvy_preset_bindings(preset);
    options.drag_threshold = 4;
    return options;
}

static void a_click_moves_nothing_and_is_reported(void) {
    const pvy_event_kind kinds[2][3] = {
        {PVY_EVENT_PRESS, PVY_EVENT_MOVE, PVY_EVENT_RELEASE},
        {PVY_EVENT_TOUCH_DOWN, PVY_EVENT_TOUCH_MOVE, PVY_EVENT_TOUCH_UP}};
    for (int trial = 0; trial < 4; trial++) { // Blender binds nothing to the left button.
        start_on_cube(clicking_options(trial < 2 ? PVY_PRESET_DEFAULT : PVY_PRESET_BLENDER),
                      PVY_PERSPECTIVE);
        CHECK_OK(pvy_controller_show_view(&controller, now, 1, 0, 1));
        const pvy_camera destination = pvy_controller_destination(&controller);
        pick_count = 0;
        for (int step = 0; step < 3; step++) {
            CHECK(pvy_controller_click(&controller, NULL) == PVY_SOURCE_NONE);
            CHECK(pvy_controller_action(&controller, NULL) == PVY_ACTION_NONE);
            pass_time(0.1);
            send(kinds[trial % 2][step], PVY_LEFT_BUTTON, moved_by(stage_middle, 1.5 * step, step));
        }
        pvy_vec2 pixel = {0, 0};
        CHECK(pvy_controller_click(&controller, &pixel) ==
              (trial % 2 ? PVY_ONE_FINGER : PVY_LEFT_BUTTON));
        CHECK(pixels_between(pixel, stage_middle) == 0 && pick_count == 0);
        settle();
        check_same_picture(&destination);
        CHECK(pvy_controller_is_fitted(&controller));
        send(PVY_EVENT_MOVE, 0, sky);
        CHECK(pvy_controller_click(&controller, NULL) == PVY_SOURCE_NONE);
    }
}

static void past_the_threshold_the_whole_motion_counts_and_is_no_click(void) {
    start_on_cube(clicking_options(PVY_PRESET_DEFAULT), PVY_PERSPECTIVE);
    pvy_vec3 grabbed = surface_at(stage_middle);
    drag(PVY_RIGHT_BUTTON, stage_middle, pvy_xy(650, 400));
    CHECK_ON_PIXEL(grabbed, pvy_xy(650, 400));

    CHECK_OK(send(PVY_EVENT_PRESS, PVY_LEFT_BUTTON, sky));
    slide(sky, stage_middle);
    CHECK_OK(send(PVY_EVENT_RELEASE, PVY_LEFT_BUTTON, sky));
    CHECK(pvy_controller_click(&controller, NULL) == PVY_SOURCE_NONE);

    for (int i = 0; i < 4; i++) {
        CHECK_OK(
            send(i < 2 ? PVY_EVENT_TOUCH_DOWN : PVY_EVENT_TOUCH_UP, i % 2, pvy_xy(i % 2 * 90, 9)));
        CHECK(pvy_controller_click(&controller, NULL) == PVY_SOURCE_NONE);
    }
}

static void a_rectangle_comes_to_fill_the_picture(void) {
    for (int projection = 0; projection < 2; projection++) {
        set_blocks(&(pvy_box){{-3, -2, -1}, {3, 2, 1}}, 1);
        start_stage(stage_options(), (pvy_projection)projection, 0, 0);
        pvy_vec3 corners[2] = {surface_at(pvy_xy(700, 300)), surface_at(pvy_xy(750, 200))};
        CHECK_OK(pvy_controller_zoom_to_rectangle(&controller, now, pvy_xy(700, 300),
                                                  pvy_xy(750, 200), 0.3));
        settle();
        CHECK_ON_PIXEL(corners[0], pvy_xy(440, 800));
        CHECK_ON_PIXEL(corners[1], pvy_xy(840, 0));
        CHECK(pvy_controller_zoom_to_rectangle(&controller, now, sky, sky, 0) == PVY_INVALID);
    }
}

static void nothing_turns_the_2d_preset(void) {
    pvy_controller_options options = stage_options();
    options.bindings = pvy_preset_bindings(PVY_PRESET_2D);
    start_on_cube(options, PVY_ORTHOGRAPHIC);
    const pvy_camera before = *shown();
    drag(PVY_LEFT_BUTTON, sky, moved_by(sky, 50, 30));
    CHECK_ON_PIXEL(pvy_target(&before), pvy_xy(690, 430));
    for (int step = 0; step < 5000; step++) {
        pvy_event event = pvy_make_event((pvy_event_kind)random_below(8), now, sky);
        event.pixel = random_pixel(shown());
        event.source = (pvy_source)(1 + random_below(3));
        event.modifiers = (uint32_t)random_below(16);
        event.id = random_below(3);
        event.delta = pvy_xy(1, random_between(-1, 1));
        pvy_controller_event(&controller, event);
        pass_time(0.01);
    }
    CHECK(angle_between(before.orientation, shown()->orientation) < 1e-12);
}

static void a_view_takes_the_scale_of_another(void) {
    for (int trial = 0; trial < 4; trial++) {
        start_on_cube(stage_options(), (pvy_projection)(trial % 2));
        double size = pvy_pixel_size(shown(), shown()->distance);
        CHECK_OK(pvy_controller_set_pixel_size(&controller, now, size, 0));
        CHECK(pvy_controller_is_fitted(&controller));
        pvy_vec3 target = pvy_target(shown());
        CHECK_OK(pvy_controller_set_pixel_size(&controller, now, 0.01, trial < 2 ? 0 : 1));
        settle();
        CHECK_NEAR(pvy_pixel_size(shown(), shown()->distance), 0.01, 1e-12);
        CHECK_POINT(pvy_target(shown()), target, 1e-9);
    }
}

int main(void) {
    RUN(fits_pivots_and_resizes_follow_the_focus_and_the_planes_the_scene);
    RUN(the_near_plane_follows_a_zoom_to_a_bolt_and_never_cuts_it);
    RUN(the_near_plane_stays_close_unless_asked_and_spares_a_model_ahead);
    RUN(selecting_and_deselecting_keeps_the_fits_center);
    RUN(the_scene_box_is_drawn_and_not_fitted);
    RUN(fixed_planes_stay_and_an_orthographic_zoom_does_not_cut_with_them);
    RUN(a_cleared_model_is_never_read_again);
    RUN(a_click_moves_nothing_and_is_reported);
    RUN(past_the_threshold_the_whole_motion_counts_and_is_no_click);
    RUN(a_rectangle_comes_to_fill_the_picture);
    RUN(nothing_turns_the_2d_preset);
    RUN(a_view_takes_the_scale_of_another);
    return finish_tests();
}
