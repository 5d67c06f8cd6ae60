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
    assert_near(after.distance, before.distance, 1e-9);
}

TEST(the_right_and_middle_buttons_pan) {
    pvy_camera before = fitted_camera();
    pvy_camera after =
        camera_after("mousemove 10 10 mousedown 3 mousemove 40 10 sleep 0.3 mouseup 3 "
                     "mousedown 2 mousemove 40 30 sleep 0.3 mouseup 2");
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

RUN_TESTS(CASE(it_opens_on_the_camera_that_fit_prints), CASE(the_left_button_orbits),
          CASE(the_right_and_middle_buttons_pan), CASE(the_wheel_zooms_and_f_fits_again))
