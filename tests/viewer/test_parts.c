// The parts panel, the selection and playback, with no window.
#include "camera/random.h"
#include "support/gltf.h"
#include "support/info.h"
#include "support/programs.h"
#include "viewer/harness.h"
#include "viewer/part_tree.h"
#include "viewer/selection.h"
#include "viewer/sharing.h"

enum { FRAME, BOLT, NUT, LID };

static void start_on_assembly(void) {
    write_text("a.obj", ASSEMBLY_OBJ);
    START("a.obj", "--view", "front");
}

// A bit for each part that has an instance.
static unsigned drawn_parts(const draw_list *list) {
    unsigned bits = 0;
    for (size_t i = 0; i < list->instances.count; i++) {
        bits |= 1U << list->instances.items[i].part;
    }
    return bits;
}

static void assert_drawn(unsigned bits) {
    assert_int_equal(drawn_parts(&app.shown->model.drawn), bits);
}

static pvy_vec2 row_pixel(size_t row, double x) {
    tree_layout layout = lay_out_tree(&app);
    return pvy_xy(x, layout.top + ((double)row + 0.5) * layout.row_height);
}

static void control_click(pvy_vec2 pixel) {
    pvy_event given = {.kind = PVY_EVENT_PRESS,
                       .source = PVY_LEFT_BUTTON,
                       .pixel = pixel,
                       .modifiers = PVY_CONTROL};
    send((window_event){.kind = EVENT_INPUT, .input = given});
    given.kind = PVY_EVENT_RELEASE;
    send((window_event){.kind = EVENT_INPUT, .input = given});
}

TEST(a_click_selects_and_keys_hide_isolate_and_show) {
    start_on_assembly();
    pvy_vec3 eye = viewer_camera(&app)->eye;
    pvy_vec2 on_nut = pixel_of(pvy_xyz(10.3, 0.3, 0));
    click(on_nut, false);
    type('v');
    assert_drawn(1 << BOLT | 1 << LID);
    type('v');
    type('o');
    assert_drawn(1 << NUT);
    type('o');
    control_click(pixel_of(pvy_xyz(20.3, 0.3, 0)));
    type('v');
    assert_drawn(1 << BOLT);
    click(on_nut, false); // It is hidden, so this is a click on nothing.
    press_key('v', 0);
    assert_contains(app.notice, "Select a part first");
    assert_drawn(1 << BOLT);
    type('a');
    assert_drawn(1 << BOLT | 1 << NUT | 1 << LID);
    assert_point(viewer_camera(&app)->eye, eye, 0);

    start_on_box();
    click(pixel_of(pvy_xyz(1, 0, -1)), false);
    assert_false(viewer_scene(&app)->any_marks);
}

TEST(only_parts_that_lose_a_mesh_count_as_hidden) {
    write_text("a.obj", ASSEMBLY_OBJ);
    START("a.obj", "--only", "#1", "--only", "#2", "--only", "#3");
    assert_drawn(1 << BOLT | 1 << NUT | 1 << LID);
    assert_false(hides_any_mesh(viewer_scene(&app)));
    START("a.obj", "--only", "#2");
    assert_true(hides_any_mesh(viewer_scene(&app)));
    START("a.obj", "--hide", "#0");
    assert_true(hides_any_mesh(viewer_scene(&app)));
}

TEST(f_frames_the_selection_and_orbits_about_it) {
    start_on_assembly();
    pvy_vec3 whole = viewer_camera(&app)->eye;
    click(pixel_of(pvy_xyz(20.3, 0.3, 0)), false);
    type('f');
    assert_near(pixel_of(pvy_xyz(20, 1, 0)).y, 32, 1e-6);
    assert_near(pixel_of(pvy_xyz(20, 0, 0)).y, 768, 1e-6);
    pvy_vec2 center = pixel_of(pvy_xyz(20.5, 0.5, 0));
    pvy_event drag = {.kind = PVY_EVENT_PRESS, .source = PVY_LEFT_BUTTON, .pixel = {30, 30}};
    send((window_event){.kind = EVENT_INPUT, .input = drag});
    drag = (pvy_event){.kind = PVY_EVENT_MOVE, .source = PVY_LEFT_BUTTON, .pixel = {130, 60}};
    send((window_event){.kind = EVENT_INPUT, .input = drag});
    settle();
    assert_true(fabs(pvy_forward(viewer_camera(&app)).x) > 0.1);
    assert_near(pixel_of(pvy_xyz(20.5, 0.5, 0)).x, center.x, 1e-6);
    type(KEY_ESCAPE); // The drag,
    type(KEY_ESCAPE); // and then the selection.
    type('f');
    assert_point(viewer_camera(&app)->eye, whole, 1e-6);
}

TEST(the_panel_folds_selects_and_shows_one_part_of_a_hidden_group) {
    start_on_assembly();
    type('p');
    tree_layout layout = lay_out_tree(&app);
    click(row_pixel(FRAME, layout.eye_x), false);
    assert_drawn(1 << LID);
    click(row_pixel(NUT, layout.eye_x), false);
    assert_drawn(1 << NUT | 1 << LID);
    click(row_pixel(FRAME, tree_arrow_x(&app, &layout, FRAME)), false);
    assert_int_equal(app.tree.rows.count, 2);
    click(row_pixel(1, 100), false);
    type('o');
    assert_drawn(1 << LID);
    type(KEY_UP);
    assert_int_equal(app.tree.cursor, FRAME);
    type('a');
    click(pixel_of(pvy_xyz(0.3, 0.3, 0)), false);
    assert_true(app.tree.cursor == BOLT && app.tree.rows.count == 4);
}

TEST(the_panel_scrolls_and_leaves_the_camera_alone) {
    FILE *file = fopen("many.obj", "w");
    for (int i = 0; i < 300; i++) {
        fprintf(file, "o p%d\nv %d 0 0\nv %d.9 0 0\nv %d 99 0\nf -3 -2 -1\n", i, i, i, i);
    }
    fclose(file);
    START("many.obj", "--view", "front");
    type('p');
    pvy_vec3 eye = viewer_camera(&app)->eye;
    send((window_event){.kind = EVENT_INPUT,
                        .input = {.kind = PVY_EVENT_WHEEL, .pixel = {100, 300}, .delta = {0, -2}}});
    click(row_pixel(1, 100), false);
    assert_int_equal(app.tree.cursor, 7);
    tree_layout layout = lay_out_tree(&app);
    click(row_pixel(layout.room - 1, layout.width - 3), false);
    assert_int_equal(lay_out_tree(&app).first + layout.room, 300);
    click(pixel_of(pvy_xyz(100.3, 10, 0)), false);
    assert_int_equal(lay_out_tree(&app).first, 100);
    assert_point(viewer_camera(&app)->eye, eye, 0);
}

// Runs the copied command's own words through `info`.
static const char *describe_copy(void) {
    char *command = render_command(&app);
    char *output = strstr(command, " -o ");
    memset(output, ' ', (size_t)(strstr(output, ".png'") + strlen(".png'") - output));
    *strstr(command, " --background") = '\0';
    static char arguments[4096];
    snprintf(arguments, sizeof arguments, "%s", command + strlen("pivotry render "));
    free(command);
    return arguments;
}

// The names repeat, and are globs and shell code.
TEST(the_copied_command_draws_the_same_parts_after_any_steps) {
    write_text("a.obj", ASSEMBLY_OBJ "v 40 1 0\nv 0 5 0\nv 0 0 7\no *\ng bolt\nf 1 2 10\ng it's "
                                     "$(x)\nf 1 2 11\ng #1\nf 1 2 12\n");
    START("a.obj", "a.obj", "--together");
    type('p');
    for (int step = 0; step < 150; step++) {
        pvy_vec2 row =
            row_pixel((size_t)random_below(18), random_below(3) ? 150 : lay_out_tree(&app).eye_x);
        control_click(row);
        if (random_below(2)) {
            click(row, false);
        }
        type("vvooaf"[random_below(6)]);
        const draw_list *drawn = &app.shown->model.drawn;
        if (drawn->instances.count > 0) {
            char count[32];
            snprintf(count, sizeof count, "\"triangles\": %zu,", drawn->counts[TRIANGLES]);
            assert_contains(run_shell("\"$pivotry\" info --json %s", describe_copy())->out, count);
            assert_bounds(describe_copy(), drawn->box.min, drawn->box.max);
        }
    }
}

static double slide(void) {
    return app.shown->model.drawn.box.max.x - 1;
}

TEST(keys_play_pause_and_step_with_the_whole_clip_in_view) {
    write_sliding_gltf();
    START("model.gltf");
    assert_true(isinf(viewer_patience(&app, app.time)));
    press_key('k', 0);
    viewer_next_frame(&app, app.time + 2.5);
    assert_near(slide(), 1, 1e-6);
    assert_true(viewer_patience(&app, app.time) == 0);
    assert_near(pixel_of(pvy_xyz(5, 1, 0)).x, 1280 - 32, 1e-3);
    type('k');
    type('.');
    assert_near(slide(), 1 + 2.0 / 30, 1e-6);
    assert_true(isinf(viewer_patience(&app, app.time)));
    assert_bounds(describe_copy(), pvy_xyz(0, 0, 0), pvy_xyz(1 + slide(), 1, 0));
    pick_hit hit;
    assert_true(viewer_pick(&app, viewer_camera(&app), pixel_of(pvy_xyz(1.8, 0.9, 0)), &hit));
    type('n');
    type('n');
    assert_null(viewer_scene(&app)->animation);
    type(',');
    assert_near(slide(), 4, 1e-6);

    START("model.gltf", "--animation", "slide");
    assert_true(app.playing);
    START("model.gltf", "--time", "1");
    assert_true(!app.playing && slide() == 2);
}

TEST(a_reload_keeps_what_is_hidden) {
    start_on_assembly();
    click(pixel_of(pvy_xyz(10.3, 0.3, 0)), false);
    type('v');
    write_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\no nut\nf 1 2 3\no washer\nf 1 2 3\n");
    app.reload_time = app.time;
    send((window_event){.kind = EVENT_WAKE});
    settle();
    assert_drawn(1 << 1);
    assert_int_equal(viewer_scene(&app)->asset.parts.count, 2);
}

RUN_TESTS(CASE(a_click_selects_and_keys_hide_isolate_and_show),
          CASE(only_parts_that_lose_a_mesh_count_as_hidden),
          CASE(f_frames_the_selection_and_orbits_about_it),
          CASE(the_panel_folds_selects_and_shows_one_part_of_a_hidden_group),
          CASE(the_panel_scrolls_and_leaves_the_camera_alone),
          CASE(the_copied_command_draws_the_same_parts_after_any_steps),
          CASE(keys_play_pause_and_step_with_the_whole_clip_in_view),
          CASE(a_reload_keeps_what_is_hidden))
