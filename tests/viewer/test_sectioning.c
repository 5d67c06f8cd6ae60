// Sections in the viewer, with no window. The box runs from (-1, -2, -3) to (3, 2, 1).
#include "support/programs.h"
#include "viewer/harness.h"
#include "viewer/inspect/section_controls.h"
#include "viewer/inspect/sectioning.h"

#include <unistd.h>

static struct section current(void) {
    return viewer_scene(&app)->section;
}

// Both the plane, and where what is drawn ends.
static void assert_cut(pvy_vec3 direction, double at) {
    assert_point(current().direction, direction, 0);
    assert_near(current().at, at, 1e-12);
    pvy_box box = app.shown->model.drawn.box;
    assert_near(pvy_dot(keeps_lower_side(current()) ? box.max : box.min, section_axis(current())),
                at, 1e-6);
}

TEST(a_section_starts_in_the_middle_and_faces_the_camera) {
    start_on_box();
    pvy_camera before = *viewer_camera(&app);
    type('c');
    assert_cut(pvy_xyz(0, 0, 1), -1);
    assert_point(viewer_camera(&app)->eye, before.eye, 0);
    type('c');
    assert_false(is_sectioned(&app));
    assert_near(app.shown->model.drawn.box.max.z, 1, 0);
    START("box.obj", "--view", "-70,10");
    type('c');
    assert_cut(pvy_xyz(-1, 0, 0), 1);
}

TEST(keys_flip_it_turn_it_and_step_it_within_the_model) {
    start_on_box();
    type('j');
    assert_cut(pvy_xyz(0, 0, 1), -1);
    type('j');
    assert_cut(pvy_xyz(0, 0, -1), -1);
    type('z');
    assert_cut(pvy_xyz(1, 0, 0), 1);
    type('+');
    assert_cut(pvy_xyz(1, 0, 0), 1.1);
    type('-');
    type(KEY_PAGE_DOWN);
    assert_cut(pvy_xyz(1, 0, 0), 0.9);
    for (int i = 0; i < 30; i++) {
        press_key('+', 0);
    }
    settle();
    assert_cut(pvy_xyz(1, 0, 0), 3);
}

TEST(the_bar_chooses_the_axis_the_side_and_the_place) {
    start_on_box();
    type('c');
    pvy_camera before = *viewer_camera(&app);
    section_bar bar = place_section_bar(&app);
    click(middle_of(bar.buttons[1]), false);
    assert_cut(pvy_xyz(0, 1, 0), 0);
    click(middle_of(bar.buttons[FLIP_BUTTON]), false);
    assert_cut(pvy_xyz(0, -1, 0), 0);
    point_at(PVY_EVENT_PRESS, middle_of(bar.track));
    point_at(PVY_EVENT_MOVE, pvy_xy(bar.track.x + 0.75 * bar.track.width, 400));
    point_at(PVY_EVENT_RELEASE, pvy_xy(0, 0));
    assert_cut(pvy_xyz(0, -1, 0), 1);
    settle();
    assert_point(viewer_camera(&app)->eye, before.eye, 0);
}

TEST(the_knob_stays_under_the_pointer_and_escape_puts_it_back) {
    write_text("box.obj", BOX_OBJ);
    for (int i = 0; i < 4; i++) {
        START("box.obj", "--margin", "0.2", "--section", i / 2 ? "-x" : "z",
              i % 2 ? "--ortho" : "--fov=70");
        struct section before = current();
        section_frame frame = place_section_frame(&app);
        assert_true(frame.has_knob);
        pvy_vec2 pointer = pixel_of(pvy_add_scaled(frame.knob, section_axis(before), 1.5));
        point_at(PVY_EVENT_PRESS, pixel_of(frame.knob));
        point_at(PVY_EVENT_MOVE, pointer);
        settle();
        pvy_vec2 knob = pixel_of(place_section_frame(&app).knob);
        assert_near(hypot(knob.x - pointer.x, knob.y - pointer.y), 0, 1);
        assert_near(current().at, before.at + 1.5, 0.02);
        assert_true(app.cutting.previews);
        type(KEY_ESCAPE);
        assert_cut(before.direction, before.at);
        assert_false(app.cutting.previews);
    }
}

// The click comes before the plane has had time to rest.
TEST(a_double_click_centres_on_the_cap) {
    start_on_box();
    type('c');
    press_key('+', 0);
    pvy_vec3 on_cap = {2, 1, -0.9};
    pvy_vec2 pixel = pixel_of(on_cap);
    click(pixel, true);
    assert_point(pvy_target(viewer_camera(&app)), on_cap, 1e-5);
}

static void assert_same_camera_as(char *option, char *value) {
    pvy_camera got = *viewer_camera(&app);
    START("box.obj", option, value);
    assert_point(got.eye, viewer_camera(&app)->eye, 1e-9);
}

TEST(a_fit_frames_what_is_left) {
    start_on_box();
    pvy_vec3 uncut_eye = viewer_camera(&app)->eye;
    type('c');
    type('f');
    assert_true(pvy_length(pvy_subtract(viewer_camera(&app)->eye, uncut_eye)) > 1);
    assert_same_camera_as("--section", "z=-1");
}

TEST(a_panel_that_opens_after_a_cut_still_leaves_the_model_clear) {
    write_text("box.obj", BOX_OBJ);
    START("box.obj", "--size", "700x700");
    type('c');
    type('i');
    assert_true(pixel_of(pvy_xyz(-1, 2, -1)).x > viewer_panels(&app).left);
    assert_true(pixel_of(pvy_xyz(-1, 2, -3)).x > viewer_panels(&app).left);
}

TEST(it_outlasts_a_reload_but_not_the_file) {
    run_shell("mkdir pair");
    write_text("pair/a.obj", BOX_OBJ);
    write_text("pair/b.obj", BOX_OBJ);
    START("pair/a.obj");
    type('c');
    type('+');
    write_text("pair/a.obj", BOX_OBJ "v -7 0 -2\np 9\n");
    for (int tries = 0; app.shown->model.drawn.box.min.x > -7; tries++) {
        assert_true(tries < 2000);
        usleep(5000);
        settle();
    }
    assert_cut(pvy_xyz(0, 0, 1), -0.9);
    type(KEY_RIGHT);
    assert_false(is_sectioned(&app));
}

TEST(a_file_that_the_option_would_cut_away_is_shown_whole) {
    write_text("box.obj", BOX_OBJ);
    START("box.obj", "--section", "z=-50");
    assert_true(app.shown && !is_sectioned(&app));
    assert_contains(viewer_warning(&app, 0), "shown whole");
}

TEST(the_copied_command_has_it) {
    start_on_box();
    type('c');
    type('j');
    press_key('-', 0);
    press_key('c', PVY_CONTROL);
    assert_contains(app.wants_copied, " --section -z=-1.1 ");
}

RUN_TESTS(CASE(a_file_that_the_option_would_cut_away_is_shown_whole),
          CASE(a_section_starts_in_the_middle_and_faces_the_camera),
          CASE(keys_flip_it_turn_it_and_step_it_within_the_model),
          CASE(the_bar_chooses_the_axis_the_side_and_the_place),
          CASE(the_knob_stays_under_the_pointer_and_escape_puts_it_back),
          CASE(a_double_click_centres_on_the_cap), CASE(a_fit_frames_what_is_left),
          CASE(a_panel_that_opens_after_a_cut_still_leaves_the_model_clear),
          CASE(it_outlasts_a_reload_but_not_the_file), CASE(the_copied_command_has_it))
