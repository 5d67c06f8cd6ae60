// The viewer's state and commands, with no window.
#include "app/model_paths.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"
#include "viewer/commands.h"
#include "viewer/frame_pacing.h"
#include "viewer/gizmo.h"
#include "viewer/harness.h"
#include "viewer/overlay/elements.h"
#include "viewer/sharing.h"

#include <unistd.h>

TEST(stepping_is_in_natural_order_and_refits_unless_locked) {
    run_shell("mkdir parts; echo no >parts/notes.txt");
    write_text("parts/Part10.obj", BOX_OBJ);
    write_text("parts/part2.stl", TRIANGLE_STL);
    write_text("parts/part9.stl", "junk");
    START("parts");
    assert_string_equal(playlist_path(&app.files), "parts/part2.stl");
    pvy_vec3 first_eye = viewer_camera(&app)->eye;
    type(KEY_RIGHT);
    assert_null(app.shown);
    assert_contains(app.error.message, "not STL");
    type(KEY_RIGHT);
    assert_int_equal(app.shown->model.drawn.counts[TRIANGLES], 12);
    assert_point(viewer_camera(&app)->world_up, pvy_xyz(0, 1, 0), 0);
    type(KEY_RIGHT);
    assert_point(viewer_camera(&app)->eye, first_eye, 1e-9);
    type('l');
    type(KEY_LEFT);
    assert_string_equal(playlist_path(&app.files), "parts/Part10.obj");
    assert_point(viewer_camera(&app)->eye, first_eye, 1e-9);
}

TEST(a_drop_opens_and_escape_cancels_a_load) {
    START(NULL);
    write_text("box.obj", BOX_OBJ);
    text_list paths = {(char *[]){"box.obj"}, 1, 1};
    open_paths(&app, paths.items, paths.count);
    press_key(KEY_ESCAPE, 0);
    assert_true(!app.loading && !app.shown);
    assert_contains(app.error.message, "cancelled");
    send((window_event){.kind = EVENT_DROP, .paths = &paths});
    settle();
    assert_int_equal(app.shown->model.drawn.counts[TRIANGLES], 12);
}

static void wait_for_reload(void) {
    for (int tries = 0; !app.loading; tries++) {
        assert_true(tries < 2000);
        usleep(5000);
        app.time += 0.1;
        check_files(&app);
    }
    settle();
}

TEST(a_side_file_is_watched_even_before_it_exists) {
    write_text("red.obj", "mtllib red.mtl\nusemtl a\n" BOX_OBJ);
    START("red.obj");
    assert_int_equal(app.shown->model.scene.asset.warnings.count, 1);
    write_text("red.mtl", "newmtl a\nKd 1 0 0\n");
    wait_for_reload();
    assert_color(encode_color(app.shown->model.scene.asset.materials.items[1].factors.base),
                 (rgba8){255, 0, 0, 255}, 0);
}

TEST(every_move_is_animated_and_comes_to_rest) {
    for (const char *key = "13795u"; *key; key++) {
        start_on_box();
        press_key(*key, 0);
        pvy_camera between = viewer_next_frame(&app, app.time + 0.15);
        assert_true(app.needs_drawing);
        settle();
        pvy_camera end = viewer_next_frame(&app, app.time);
        assert_true(pvy_length(pvy_subtract(between.eye, end.eye)) > 0.1);
        assert_true(isinf(viewer_patience(&app, app.time)));
    }
}

TEST(u_goes_through_all_six_axes) {
    const pvy_vec3 axes[] = {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 1, 0}};
    start_on_box();
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        type('u');
        assert_near(pvy_dot(pvy_up(viewer_camera(&app)), axes[i]), cos(pvy_radians(25)), 1e-9);
    }
}

TEST(u_turns_only_the_file_that_is_shown) {
    run_shell("mkdir pair");
    write_text("pair/a.obj", BOX_OBJ);
    write_text("pair/b.obj", BOX_OBJ);
    START("pair");
    type('u');
    assert_point(viewer_camera(&app)->world_up, pvy_xyz(0, 0, 1), 0);
    type(KEY_RIGHT);
    assert_point(viewer_camera(&app)->world_up, pvy_xyz(0, 1, 0), 0);
}

static void wheel_in(pvy_vec2 pixel, int notches) {
    for (int notch = 0; notch < notches; notch++) {
        send((window_event){.kind = EVENT_INPUT,
                            .input = {.kind = PVY_EVENT_WHEEL, .pixel = pixel, .delta = {0, 1}}});
        viewer_next_frame(&app, app.time + 0.05);
    }
    settle();
}

// The fraction of the pixels that differ from the commonest of the four corners, as `render` draws.
static double fraction_with_detail(void) {
    char *command = render_command(&app);
    assert_int_equal(
        run_shell("PATH=$(dirname \"$pivotry\"):$PATH; %s -o seen.png", command)->status, 0);
    free(command);
    picture image = load_png("seen.png");
    size_t count = (size_t)image.width * (size_t)image.height;
    size_t least = count;
    for (int corner = 0; corner < 4; corner++) {
        rgba8 plain =
            pixel_at(&image, corner % 2 * (image.width - 1), corner / 2 * (image.height - 1));
        size_t different = 0;
        for (size_t i = 0; i < count; i++) {
            different += abs(image.pixels[i].g - plain.g) > 3;
        }
        least = different < least ? different : least;
    }
    free(image.pixels);
    return (double)least / (double)count;
}

TEST(the_wheel_stops_before_the_window_goes_blank) {
    FILE *cloud = fopen("cloud.obj", "w");
    for (int i = 0; i < 40000; i++) {
        fprintf(cloud, "v %d %d %d\np -1\n", i % 200, i / 200, i % 7);
    }
    fclose(cloud);
    write_text("box.obj", BOX_OBJ);
    const pvy_vec2 pixels[] = {{600, 450}, {20, 20}};
    for (int trial = 0; trial < 4; trial++) {
        START(trial < 2 ? "box.obj" : "cloud.obj");
        double distance = viewer_camera(&app)->distance;
        wheel_in(pixels[trial % 2], 150);
        assert_true(viewer_camera(&app)->distance < 0.7 * distance);
        assert_true(fraction_with_detail() > 0.001);
    }
}

TEST(the_wheel_goes_all_the_way_to_a_tiny_feature) {
    write_text("plate.obj", "v -100 -100 0\nv 100 -100 0\nv 100 100 0\nv -100 100 0\nf 1 2 3 4\n"
                            "v 9 9 0\nv 10 9 0\nv 10 10 .3\nv 9 10 .3\nf 5 6 7 8\n");
    START("plate.obj");
    wheel_in(pixel_of(pvy_xyz(10.2, 9.5, 0)), 50);
    assert_true(pixel_of(pvy_xyz(10, 9, 0)).x - pixel_of(pvy_xyz(9, 9, 0)).x > 200);
}

static void tilt(gamepad_axes axes, double seconds) {
    send((window_event){.kind = EVENT_GAMEPAD, .axes = axes});
    for (int frame = 0; frame < 60 * seconds; frame++) {
        viewer_next_frame(&app, app.time + 1.0 / 60);
    }
}

TEST(a_gamepad_orbits_zooms_and_rests) {
    start_on_box();
    const pvy_vec3 front = {1, 0, 1};
    pvy_vec2 before = pixel_of(front);
    tilt((gamepad_axes){.left = {0.1, -0.1}}, 0);
    assert_true(pvy_controller_is_fitted(&app.controller) && !app.needs_drawing);
    tilt((gamepad_axes){.left = {1, 0}}, 0.2);
    assert_true(app.needs_drawing && pixel_of(front).x > before.x + 50);
    tilt((gamepad_axes){.triggers = 1}, 20);
    assert_true(fraction_with_detail() > 0.001);
    tilt((gamepad_axes){.right = {0, 1}}, 0.1);
    send((window_event){.kind = EVENT_INPUT, .input.kind = PVY_EVENT_FOCUS_LOST});
    settle();
    assert_false(app.needs_drawing);
}

TEST(a_fit_keeps_clear_of_the_panels) {
    start_on_box();
    type('i');
    type('?');
    for (int corner = 0; corner < 8; corner++) {
        pvy_vec2 pixel = pixel_of(pvy_box_corner(app.shown->model.drawn.box, corner));
        assert_in_range(pixel.x, LEFT_PANEL_WIDTH, 1280 - HELP_PANEL_WIDTH);
    }
}

TEST(a_double_click_sets_the_pivot_until_the_next_fit) {
    start_on_box();
    pvy_vec3 spot = {2, 1, 1};
    click(pixel_of(spot), true);
    assert_point(pvy_target(viewer_camera(&app)), spot, 1e-6);
    pvy_controller_options controls = pvy_controller_get_options(&app.controller);
    assert_int_equal(controls.pivot_mode, PVY_PIVOT_FIXED);
    assert_point(controls.fixed_pivot, spot, 1e-6);
    type(KEY_ENTER);
    assert_int_equal(pvy_controller_get_options(&app.controller).pivot_mode, PVY_PIVOT_AUTOMATIC);
}

TEST(each_end_of_the_gizmo_snaps_the_view) {
    for (int i = 0; i < GIZMO_END_COUNT; i++) {
        start_on_box();
        gizmo_end end = place_gizmo(&app).ends[i];
        click(end.pixel, false);
        assert_point(pvy_forward(viewer_camera(&app)), pvy_scale(end.direction, -1), 1e-9);
    }
}

TEST(measuring_snaps_only_to_a_near_vertex) {
    start_on_box();
    type('m');
    pvy_vec2 corner = pixel_of(pvy_xyz(-1, -2, 1));
    click(pvy_xy(corner.x - 4, corner.y + 4), false);
    click(pixel_of(pvy_xyz(2, 1, 1)), false);
    assert_int_equal(app.measuring.count, 2);
    assert_point(app.measuring.targets[0].point, pvy_xyz(-1, -2, 1), 0);
    assert_point(app.measuring.targets[1].point, pvy_xyz(2, 1, 1), 1e-6);
}

TEST(fingers_and_trackpads_reach_the_controller) {
    start_on_box();
    double distance = viewer_camera(&app)->distance;
    const pvy_event inputs[] = {{.kind = PVY_EVENT_TOUCH_DOWN, .id = 1, .pixel = {600, 400}},
                                {.kind = PVY_EVENT_TOUCH_DOWN, .id = 2, .pixel = {700, 400}},
                                {.kind = PVY_EVENT_TOUCH_UP, .id = 2, .pixel = {800, 400}},
                                {.kind = PVY_EVENT_TOUCH_UP, .id = 1, .pixel = {600, 400}},
                                {.kind = PVY_EVENT_SCROLL, .delta = {0, 20}}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        send((window_event){.kind = EVENT_INPUT, .input = inputs[i]});
    }
    assert_near(viewer_camera(&app)->distance / distance, sqrt(0.9) / 2, 1e-9);
}

TEST(the_grid_has_a_round_spacing_at_any_zoom) {
    pvy_camera camera = pvy_default_camera();
    for (int step = -60; step < 60; step++) {
        camera.distance = pow(1.4, step);
        double spacing = grid_spacing(&camera);
        long digit = lround(1000 * spacing / pow(10, floor(log10(spacing) + 1e-9)));
        assert_true(digit == 1000 || digit == 2000 || digit == 5000);
        assert_in_range(pvy_pixel_size(&camera, camera.distance) * camera.height / spacing, 8, 20);
    }
}

TEST(a_screenshot_never_overwrites) {
    start_on_box();
    write_text("box.obj-1.png", "mine");
    save_screenshot(&app, &(picture){1, 1, &(rgba8){1, 2, 3, 255}});
    assert_string_equal(run_shell("cat box.obj-1.png")->out, "mine");
    assert_contains(app.notice, "box.obj-2.png");
    free(load_png("box.obj-2.png").pixels);
}

TEST(the_manual_has_every_key_of_the_help) {
    char *manual = read_bytes(TEST_FILES "/../../docs/viewer.md", NULL);
    for (const key_binding *row = key_bindings; row < key_bindings + key_binding_count; row++) {
        if (row->label) {
            char cell[64];
            snprintf(cell, sizeof cell, "| `%s` |", row->label);
            assert_contains(manual, cell);
        }
    }
    free(manual);
}

static bool next_frame_is_draft(double wait) {
    pvy_camera camera = viewer_next_frame(&app, app.time + wait);
    return pacing_wants_draft(&app, &camera);
}

TEST(only_slow_frames_of_a_moving_camera_are_drafts) {
    start_on_box();
    press_key('1', 0);
    pacing_note_whole_frame(&app, 0.5);
    assert_false(next_frame_is_draft(0.05));
    pacing_note_whole_frame(&app, 0.5);
    assert_true(next_frame_is_draft(0.05));
    app.wants_screenshot = true;
    assert_false(next_frame_is_draft(0.05));
    app.wants_screenshot = false;
    chosen.full_detail = true;
    assert_false(next_frame_is_draft(0.05));
    chosen.full_detail = false;

    assert_true(next_frame_is_draft(1));
    assert_false(app.needs_drawing);
    double pause = viewer_patience(&app, app.time);
    assert_true(pause > 0 && pause < 0.2);
    viewer_handle(&app, &(window_event){.kind = EVENT_WAKE, .input.time = app.time + 0.2});
    assert_true(app.needs_drawing);
    assert_false(next_frame_is_draft(0));
    assert_true(isinf(viewer_patience(&app, app.time)));

    pvy_event button = {.kind = PVY_EVENT_PRESS, .source = PVY_LEFT_BUTTON, .pixel = {600, 400}};
    send((window_event){.kind = EVENT_INPUT, .input = button});
    assert_false(next_frame_is_draft(0));
    button.kind = PVY_EVENT_MOVE;
    button.pixel.x += 9;
    send((window_event){.kind = EVENT_INPUT, .input = button});
    assert_true(next_frame_is_draft(0) && next_frame_is_draft(5));
    assert_true(isinf(viewer_patience(&app, app.time)));
    button.kind = PVY_EVENT_RELEASE;
    send((window_event){.kind = EVENT_INPUT, .input = button});
    assert_true(app.needs_drawing && next_frame_is_draft(0));
    assert_false(next_frame_is_draft(0.2));

    press_key('3', 0);
    pacing_note_whole_frame(&app, 0.01);
    assert_false(next_frame_is_draft(0.05));
}

// Reports on a frame that takes this long, after a slow start, until it ends or is given up.
static frame_progress report_frame(double seconds, bool is_wanted) {
    frame_progress frame = {0};
    for (int step = 1; step <= 100 && pacing_goes_on(&app, &frame, 9 + seconds * step / 100,
                                                     step / 100.0, is_wanted);) {
        step++;
    }
    return frame;
}

TEST(a_frame_of_many_seconds_gives_way) {
    start_on_box();
    assert_near(report_frame(0.9, true).estimate, 0, 0);
    chosen.full_detail = true;
    assert_near(report_frame(20, true).estimate, 0, 0);
    chosen.full_detail = false;
    app.wants_screenshot = true;
    assert_near(report_frame(20, true).estimate, 0, 0);
    app.wants_screenshot = false;

    assert_false(next_frame_is_draft(5));
    frame_progress first = report_frame(20, false);
    assert_near(first.estimate, 20, 1e-6);
    pacing_note_unfinished_frame(&app, &first);
    assert_true(app.needs_drawing && next_frame_is_draft(1));
    assert_false(next_frame_is_draft(1));
    assert_near(report_frame(20, false).estimate, 0, 0);
    assert_near(report_frame(20, true).estimate, 20, 1e-6);
}

RUN_TESTS(CASE(only_slow_frames_of_a_moving_camera_are_drafts),
          CASE(a_frame_of_many_seconds_gives_way),
          CASE(stepping_is_in_natural_order_and_refits_unless_locked),
          CASE(a_drop_opens_and_escape_cancels_a_load),
          CASE(a_side_file_is_watched_even_before_it_exists),
          CASE(every_move_is_animated_and_comes_to_rest), CASE(u_goes_through_all_six_axes),
          CASE(a_fit_keeps_clear_of_the_panels), CASE(u_turns_only_the_file_that_is_shown),
          CASE(the_wheel_stops_before_the_window_goes_blank),
          CASE(the_wheel_goes_all_the_way_to_a_tiny_feature),
          CASE(a_gamepad_orbits_zooms_and_rests),
          CASE(a_double_click_sets_the_pivot_until_the_next_fit),
          CASE(each_end_of_the_gizmo_snaps_the_view), CASE(measuring_snaps_only_to_a_near_vertex),
          CASE(fingers_and_trackpads_reach_the_controller),
          CASE(the_grid_has_a_round_spacing_at_any_zoom), CASE(a_screenshot_never_overwrites),
          CASE(the_manual_has_every_key_of_the_help))
