// --auto in the window, the keys 0 and Ctrl+0, and what the window says of strays and plates.
#include "support/desktop.h"
#include "support/programs.h"
#include "support/shapes.h"
#include "viewer/harness.h"
#include "viewer/selection.h"

static const pvy_vec3 y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

static void assert_fitted_as(const pvy_camera *camera, const char *arguments) {
    char command[256];
    snprintf(command, sizeof command, "fit --json --size %gx%g %s >wanted.json", camera->width,
             camera->height, arguments);
    run_pivotry(0, command);
    pvy_camera wanted = load_camera("wanted.json");
    assert_point(camera->eye, wanted.eye, 1e-6);
    assert_point(pvy_up(camera), pvy_up(&wanted), 1e-9);
    assert_point(camera->world_up, wanted.world_up, 0);
}

static void assert_shows(const char *arguments) {
    assert_fitted_as(viewer_camera(&app), arguments);
}

static void toggle_outliers(void) {
    press_key('0', PVY_CONTROL);
    settle();
}

// Settling would let the notice expire.
static const char *notice_on_next_file(void) {
    press_key(KEY_RIGHT, 0);
    finish_loading(&app);
    return app.notice;
}

// The first has Y up and no outliers.
static void write_chairs(void) {
    write_chair_obj("clean.obj", y_axis, pvy_xyz(0, 0, -1), "");
    write_z_chair_obj("stray.obj", STRAY_OBJ);
    write_z_chair_obj("ground.obj", GROUND_OBJ);
}

TEST(auto_frames_each_file_as_fit_does) {
    write_chairs();
    START("clean.obj", "stray.obj", "--auto");
    assert_shows("clean.obj --auto");
    type('7');
    type(KEY_RIGHT);
    assert_shows("stray.obj --auto");
    type('l');
    type(KEY_RIGHT);
    assert_shows("stray.obj --auto");
}

TEST(zero_does_what_auto_does_and_later_fits_keep_to_it) {
    write_chairs();
    START("stray.obj");
    assert_shows("stray.obj");
    type('0');
    assert_shows("stray.obj --auto");
    type('1');
    send((window_event){.kind = EVENT_RESIZE, .size = {300, 700}, .scale = 1});
    settle();
    assert_shows("stray.obj --auto --view front");
    type('a');
    type('f');
    assert_shows("stray.obj --auto --view front");
}

TEST(zero_keeps_an_up_that_the_user_gave) {
    write_chairs();
    START("stray.obj", "--up", "x");
    type('0');
    assert_shows("stray.obj --auto --up x");
    START("clean.obj", "stray.obj", "--auto");
    type('u');
    type('u');
    type('0');
    assert_shows("clean.obj --auto --up x");
    type(KEY_RIGHT);
    type('0');
    assert_shows("stray.obj --auto");
}

TEST(zero_frames_the_selection_only_while_there_is_one) {
    write_chairs();
    START("ground.obj");
    selection_choose(&app, 1, false);
    type('0');
    assert_shows("ground.obj --auto --focus ground");
    type(KEY_ESCAPE);
    type('0');
    assert_shows("ground.obj --auto");
}

TEST(control_zero_switches_between_the_two_fits) {
    write_chairs();
    START("clean.obj", "ground.obj");
    press_key(KEY_RIGHT, 0);
    toggle_outliers(); // While the next file loads.
    assert_shows("ground.obj --ignore-outliers");
    toggle_outliers();
    assert_shows("ground.obj");
    toggle_outliers();
    assert_shows("ground.obj --ignore-outliers");
}

TEST(a_reload_keeps_the_camera_and_finds_the_new_strays) {
    write_z_chair_obj("edited.obj", "");
    START("edited.obj", "--auto");
    type('3');
    write_z_chair_obj("edited.obj", STRAY_OBJ);
    app.reload_time = app.time;
    send((window_event){.kind = EVENT_WAKE});
    settle();
    assert_int_equal(viewer_scene(&app)->asset.parts.count, 2);
    type('f');
    assert_shows("edited.obj --auto --view right");
}

TEST(the_window_tells_of_outliers_only_where_there_are_some) {
    write_chairs();
    START("clean.obj", "ground.obj", "stray.obj");
    assert_contains(notice_on_next_file(), "small because of a wide ground plane");
    assert_contains(notice_on_next_file(), "small because of strays");
    assert_string_equal(notice_on_next_file(), "");
    toggle_outliers();
    assert_contains(notice_on_next_file(), "The fit ignores a wide ground plane");
}

TEST(the_first_plate_is_taken_and_the_others_are_a_key_away) {
    write_chairs();
    write_two_plates("plates.3mf");
    START("clean.obj", "plates.3mf", "--auto");
    assert_contains(notice_on_next_file(), "one of 2 plates");
    assert_int_equal(app.shown->model.drawn.instances.count, 1);
    type('a');
    assert_int_equal(app.shown->model.drawn.instances.count, 2);
    type('0');
    assert_shows("plates.3mf --auto");
}

TEST(zero_is_harmless_with_nothing_to_frame) {
    write_text("bad.obj", "nothing");
    START("bad.obj");
    type('0');
    toggle_outliers();
    assert_false(app.switches[IGNORE_OUTLIERS]);
}

TEST(the_copied_command_shades_points_as_the_window_does) {
    write_cloud_obj("cloud.obj", "v 300 200 500\n");
    START("cloud.obj", "--size", "96");
    type('0');
    press_key('c', PVY_CONTROL);
    assert_int_equal(run_shell("PATH=${pivotry%%/*}; %s", app.wants_copied)->status, 0);
    run_pivotry(0, "render cloud.obj --auto --size 96 --background '#26292e' -o - | "
                   "cmp - cloud.obj.png");
}

TEST(the_keypads_zero_works_too) {
    write_chairs();
    open_viewer("stray.obj");
    drive("mousemove 320 240 key KP_Insert");
    pvy_camera camera = close_viewer();
    assert_point(camera.world_up, z_axis, 0);
    assert_fitted_as(&camera, "stray.obj --auto");
}

RUN_TESTS(CASE(auto_frames_each_file_as_fit_does),
          CASE(zero_does_what_auto_does_and_later_fits_keep_to_it),
          CASE(zero_keeps_an_up_that_the_user_gave),
          CASE(zero_frames_the_selection_only_while_there_is_one),
          CASE(control_zero_switches_between_the_two_fits),
          CASE(a_reload_keeps_the_camera_and_finds_the_new_strays),
          CASE(the_window_tells_of_outliers_only_where_there_are_some),
          CASE(the_first_plate_is_taken_and_the_others_are_a_key_away),
          CASE(zero_is_harmless_with_nothing_to_frame),
          CASE(the_copied_command_shades_points_as_the_window_does),
          CASE(the_keypads_zero_works_too))
