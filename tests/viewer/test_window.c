#include "pivotry/pivotry.h"
#include "support/desktop.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"

static pvy_camera fitted_camera(void) {
    write_text("box.obj", BOX_OBJ);
    run_pivotry(0, "fit box.obj --json --size 640x480 >fitted.json");
    return load_camera("fitted.json");
}

static pvy_camera camera_after(const char *steps) {
    open_viewer("box.obj");
    drive("%s", steps);
    return close_viewer();
}

TEST(it_opens_on_the_camera_that_fit_prints) {
    fitted_camera();
    open_viewer("./box.obj");
    assert_int_equal(run_shell("xdotool search --name '^box.obj - pivotry$'")->status, 0);
    close_viewer();
    assert_int_equal(run_shell("cmp fitted.json saved.json")->status, 0);
}

TEST(the_left_button_orbits) {
    pvy_camera before = fitted_camera();
    pvy_camera after =
        camera_after("mousemove 300 200 mousedown 1 mousemove 380 240 sleep 0.3 mouseup 1");
    pvy_vec2 angles;
    pvy_view_angles(&after, &angles.x, &angles.y);
    assert_near(pvy_degrees(angles.x), 30 - 80 * 180.0 / SCREEN_HEIGHT, 1e-3);
    assert_near(pvy_degrees(angles.y), 25 + 40 * 180.0 / SCREEN_HEIGHT, 1e-3);
    pvy_vec3 center = {1, 0, -1};
    assert_near(pvy_length(pvy_subtract(after.eye, center)),
                pvy_length(pvy_subtract(before.eye, center)), 1e-9);
}

TEST(the_right_and_middle_buttons_pan) {
    pvy_camera before = fitted_camera();
    open_viewer("box.obj");
    drive("mousemove 10 10 mousedown 3 mousemove 40 10 sleep 0.3 mouseup 3");
    drive("mousedown 2 mousemove 40 30 sleep 0.3 mouseup 2");
    pvy_camera after = close_viewer();
    pvy_vec2 pixel;
    pvy_project(&after, pvy_target(&before), &pixel);
    assert_near(pixel.x, SCREEN_WIDTH / 2.0 + 30, 0.01);
    assert_near(pixel.y, SCREEN_HEIGHT / 2.0 + 20, 0.01);
    assert_point(pvy_forward(&after), pvy_forward(&before), 1e-12);
}

TEST(the_wheel_zooms_and_f_fits_again) {
    pvy_camera before = fitted_camera();
    assert_near(camera_after("mousemove 10 10 click 4 click 4").distance / before.distance, 0.81,
                1e-6);
    pvy_camera after =
        camera_after("mousemove 10 10 click 5 mousedown 3 mousemove 99 99 mouseup 3 key f");
    assert_point(after.eye, before.eye, 1e-9);
}

// A small square far in front of a large wall, with the target between them.
#define STAGE_OBJ                                                                                  \
    "v -9 -9 -5\nv 9 -9 -5\nv 9 9 -5\nv -9 9 -5\nv 0 0 6\nv 1 0 6\nv 1 1 6\nv 0 1 6\nf 1 2 3 "     \
    "4\nf 5 6 7 8\n"

static void open_stage(const char *options) {
    write_text("stage.obj", STAGE_OBJ);
    write_text("stage.json", "{\"eye\": [0, 0, 10], \"target\": [0, 0, 0]}");
    char arguments[128];
    snprintf(arguments, sizeof arguments, "stage.obj --camera stage.json %s", options);
    open_viewer(arguments);
}

// Does the steps with the pointer on the square, and returns where that spot has gone.
static pvy_vec2 follow_the_square(const char *options, const char *steps, pvy_camera *after) {
    double per_pixel = 4 * tan(pvy_radians(15)) / (SCREEN_HEIGHT / 2.0);
    pvy_vec3 spot = {100.5 * per_pixel, 79.5 * per_pixel, 6};
    open_stage(options);
    drive("mousemove 420 160 %s", steps);
    *after = close_viewer();
    pvy_vec2 pixel = {NAN, NAN};
    pvy_project(after, spot, &pixel);
    return pvy_xy(pixel.x - 0.5, pixel.y - 0.5);
}

static void assert_pixel(pvy_vec2 pixel, double x, double y) {
    print_message("drift %.4f px\n", hypot(pixel.x - x, pixel.y - y));
    assert_near(hypot(pixel.x - x, pixel.y - y), 0, 0.1);
}

TEST(what_is_grabbed_stays_under_the_pointer) {
    pvy_camera after;
    assert_pixel(follow_the_square("", "mousedown 3 mousemove 120 260 sleep 0.3 mouseup 3", &after),
                 120, 260);
    assert_pixel(follow_the_square("", "click --repeat 8 --delay 20 4", &after), 420, 160);
    assert_near(after.eye.z, 6 + 4 * pow(0.9, 8), 1e-6);
    assert_pixel(follow_the_square("", "mousedown 1 mousemove 300 220 sleep 0.3 mouseup 1", &after),
                 420, 160);
    assert_true(after.eye.x > 2);
}

TEST(presets_change_the_buttons_and_escape_cancels) {
    pvy_camera after;
    assert_pixel(follow_the_square(
                     "--controls blender",
                     "keydown shift mousedown 2 mousemove 400 200 sleep 0.3 mouseup 2 keyup shift "
                     "mousedown 3 mousemove 9 9 mouseup 3",
                     &after),
                 400, 200);
    assert_pixel(
        follow_the_square(
            "", "mousedown 3 mousemove 9 9 sleep 0.1 key Escape mousemove 50 50 mouseup 3", &after),
        420, 160);
}

TEST(tab_and_w_fly_forward) {
    open_stage("");
    drive("mousemove 420 160 key Tab");
    drive("keydown w sleep 0.3 keyup w");
    pvy_camera after = close_viewer();
    assert_true(after.eye.z < 9.5 && after.eye.x == 0 && after.eye.y == 0);
}

TEST(a_resized_window_stays_fitted) {
    write_text("box.obj", BOX_OBJ);
    run_pivotry(0, "fit box.obj --json --size 640x900 >tall.json");
    pvy_camera after = camera_after("search --name pivotry windowsize 640 900");
    assert_point(after.eye, load_camera("tall.json").eye, 1e-9);
}

RUN_TESTS(CASE(what_is_grabbed_stays_under_the_pointer),
          CASE(presets_change_the_buttons_and_escape_cancels), CASE(tab_and_w_fly_forward),
          CASE(a_resized_window_stays_fitted), CASE(it_opens_on_the_camera_that_fit_prints),
          CASE(the_left_button_orbits), CASE(the_right_and_middle_buttons_pan),
          CASE(the_wheel_zooms_and_f_fits_again))
