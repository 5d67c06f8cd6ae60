// Files, keys and the overlay, in the real window.
#include "support/desktop.h"
#include "support/gltf.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"
#include "viewer/overlay/style.h"

#include <unistd.h>

#define WEDGE_OBJ "v -1 -2 1\nv 3 -2 1\nv 3 2 -3\nf 1 2 3\n"
#define AS_WINDOW "--size 640x480 --background '#26292e' -o drawn.png"

static void assert_shows(const char *arguments) {
    assert_int_equal(run_shell("\"$pivotry\" render " AS_WINDOW " %s", arguments)->status, 0);
    assert_window_shows("drawn.png");
}

// A few of the pixels of small text have nearly its full colour.
static int count_pixels(rgba8 color) {
    picture screen = take_screenshot();
    int count = 0;
    for (int i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++) {
        rgba8 seen = screen.pixels[i];
        count += abs(seen.r - color.r) + abs(seen.g - color.g) + abs(seen.b - color.b) < 30;
    }
    free(screen.pixels);
    return count;
}

TEST(the_arrows_step_through_a_folder_and_past_a_bad_file) {
    run_shell("mkdir parts");
    write_text("parts/2.obj", BOX_OBJ);
    write_text("parts/3.obj", "f 1 2 3\n");
    write_text("parts/10.obj", WEDGE_OBJ);
    open_viewer("parts/2.obj");
    assert_int_equal(count_pixels(error_color), 0);
    drive("mousemove 9 9 key Right");
    assert_true(count_pixels(error_color) > 20);
    assert_int_equal(run_shell("xdotool search --name '^3.obj - pivotry$'")->status, 0);
    drive("key Right");
    assert_shows("parts/10.obj");
    drive("key Left Left");
    assert_shows("parts/2.obj");
    close_viewer();
}

static void change_file(const char *command) {
    run_shell("%s", command);
    usleep(300000);
    wait_for_rest();
}

TEST(a_saved_file_reloads_and_the_camera_stays) {
    write_text("box.obj", BOX_OBJ);
    write_text("wedge.obj", WEDGE_OBJ);
    run_shell("cp box.obj live.obj; \"$pivotry\" fit box.obj --json --size 640x480 >first.json");
    open_viewer("live.obj");
    change_file("cat wedge.obj >live.obj");
    assert_shows("wedge.obj --camera first.json");
    change_file("head -c 14 box.obj >live.obj");
    assert_shows("wedge.obj --camera first.json");
    assert_true(count_pixels(error_color) > 20);
    change_file("cp box.obj new; mv new live.obj");
    assert_shows("box.obj");
    assert_int_equal(count_pixels(error_color), 0);
    close_viewer();
}

TEST(the_view_keys_go_to_the_named_views) {
    const char *views[][2] = {{"1", "front"},     {"3", "right"},        {"KP_7", "top"},
                              {"ctrl+1", "back"}, {"ctrl+3", "left"},    {"ctrl+7", "bottom"},
                              {"9", "iso"},       {"5 f", "iso --ortho"}};
    write_text("dice.obj",
               "v -1 -2 -3 1 0 0\nv 3 -2 -3 0 1 0\nv 3 2 1 0 0 1\nv -1 2 -1 1 1 0\nv 0 -2 1 0 1 1\n"
               "f 1 2 3\nf 1 3 4\nf 1 4 5\nf 2 5 3\nf 3 4 5\nf 1 2 5\n");
    open_viewer("dice.obj");
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        char arguments[64];
        snprintf(arguments, sizeof arguments, "dice.obj --view %s", views[i][1]);
        drive("mousemove 9 9 key %s", views[i][0]);
        assert_shows(arguments);
    }
    close_viewer();
}

TEST(a_measurement_runs_between_the_two_vertices) {
    write_text("box.obj", BOX_OBJ);
    open_viewer("box.obj --view front --ortho --margin 0.25");
    // The front face is from (200, 120) to (440, 360).
    drive("key m mousemove 204 356 click 1 sleep 0.6 mousemove 435 356 click 1");
    picture screen = take_screenshot();
    for (int x = 200; x <= 440; x += 120) {
        assert_color(pixel_at(&screen, x, 360), accent_color, 2);
    }
    free(screen.pixels);
    close_viewer();
}

TEST(the_copied_command_draws_the_windows_view) {
    write_text("-it's a $(box).obj", BOX_OBJ);
    open_viewer("--color '#4080c0' ./-it*");
    drive(
        "mousemove 300 200 mousedown 1 mousemove 380 240 sleep 0.3 mouseup 1 click 4 key e ctrl+c");
    const outcome *result = run_shell("mkdir away; cd away; PATH=\"${pivotry%%/*}:$PATH\" sh -c "
                                      "\"$(xclip -o -selection clipboard)\"");
    assert_string_equal(result->err, "");
    assert_window_shows("away/-it's a $(box).obj.png");
    close_viewer();
}

TEST(the_copied_command_draws_a_paused_clip_with_a_part_hidden) {
    write_sliding_gltf();
    write_text("box.obj", BOX_OBJ);
    open_viewer("--together box.obj model.gltf --view 10,10");
    drive("mousemove 320 240 key Down v Escape comma comma f sleep 1.5 click --repeat 3 4 key "
          "ctrl+c sleep 3.1");
    const outcome *result = run_shell("xclip -o -selection clipboard | tee command | "
                                      "PATH=\"${pivotry%%/*}:$PATH\" sh; cat command");
    assert_contains(result->out, "--hide 'box.obj' --animation 'slide' --time 1.96666667 ");
    assert_window_shows("box.obj.png");
    close_viewer();
}

TEST(it_uses_no_processor_while_nothing_changes) {
    write_text("box.obj", BOX_OBJ);
    open_viewer("box.obj");
    drive("mousemove 9 9 key g i space sleep 0.3 key space");
    double before = viewer_seconds();
    sleep(2);
    assert_near(viewer_seconds(), before, 0);
    drive("key F12");
    assert_window_shows("box.obj-1.png");
    close_viewer();
}

TEST(without_opengl_3_it_points_to_render) {
    write_text("box.obj", BOX_OBJ);
    const outcome *result = run_shell("MESA_GL_VERSION_OVERRIDE=2.1 \"$pivotry\" box.obj");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "needs OpenGL 3.3");
    assert_contains(result->err, "pivotry render");
}

// Software OpenGL is slow on this many triangles, so the way to the view is drawn from an LOD.
TEST(a_large_model_is_whole_again_at_rest) {
    enum { SIDE = 500 };
    FILE *file = fopen("waves.obj", "w");
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        fprintf(file, "v %d %d %f\n", i % SIDE, row, 2 * sin(i % SIDE / 9.0) * sin(row / 7.0));
        if (row > 0 && i % SIDE > 0) {
            fprintf(file, "f %d %d %d %d\n", i - SIDE, i - SIDE + 1, i + 1, i);
        }
    }
    fclose(file);
    open_viewer("waves.obj");
    drive("mousemove 9 9 key 9");
    drive("key 1");
    assert_shows("waves.obj --view front");
    close_viewer();
}

// The red pixels' number as z, and their mean place.
static pvy_vec3 find_red(void) {
    picture screen = take_screenshot();
    pvy_vec3 sum = {0, 0, 0};
    for (int i = 0; i < screen.width * screen.height; i++) {
        int row = i / screen.width;
        if (screen.pixels[i].r > screen.pixels[i].b + 40) {
            sum = pvy_add(sum, pvy_xyz(i % screen.width, row, 1));
        }
    }
    free(screen.pixels);
    return pvy_xyz(sum.x / sum.z, sum.y / sum.z, sum.z);
}

// On software OpenGL, these are drawn as one proxy while the button is down.
TEST(a_draft_of_many_instances_shows_them_where_they_are) {
    enum { SIDE = 150 };
    FILE *file = fopen("tiles.gltf", "w");
    fputs("{\"asset\":{\"version\":\"2.0\"},\"meshes\":[{\"primitives\":[{\"attributes\":{"
          "\"POSITION\":0},\"mode\":5}]}],\"accessors\":[{\"bufferView\":0,\"componentType\":5121,"
          "\"count\":4,\"type\":\"VEC3\"}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":12}],"
          "\"buffers\":[{\"byteLength\":12,\"uri\":\"data:;base64,AAAAAQAAAAEAAQEA\"}],\"nodes\":[",
          file);
    for (int i = 0; i < SIDE * SIDE; i++) {
        fprintf(file, "%s{\"mesh\":0,\"translation\":[%d,%d,0]}", i ? "," : "", 9000 + i % SIDE,
                i / SIDE);
    }
    fputs("]}", file);
    fclose(file);
    open_viewer("tiles.gltf --view front --color '#ff0000'");
    drive("mousemove 9 9 key 9");
    drive("key 1");
    drive("mousemove 320 240 mousedown 1 mousemove 340 245");
    pvy_vec3 draft = find_red();
    drive("mouseup 1");
    pvy_vec3 whole = find_red();
    assert_point(pvy_xyz(draft.x, draft.y, 0), pvy_xyz(whole.x, whole.y, 0), 8);
    assert_true(whole.z > 50000 && draft.z > whole.z / 2 && draft.z < 1.1 * whole.z);
    close_viewer();
}

RUN_TESTS(CASE(the_copied_command_draws_a_paused_clip_with_a_part_hidden),
          CASE(a_large_model_is_whole_again_at_rest),
          CASE(a_draft_of_many_instances_shows_them_where_they_are),
          CASE(the_arrows_step_through_a_folder_and_past_a_bad_file),
          CASE(a_saved_file_reloads_and_the_camera_stays),
          CASE(the_view_keys_go_to_the_named_views),
          CASE(a_measurement_runs_between_the_two_vertices),
          CASE(the_copied_command_draws_the_windows_view),
          CASE(it_uses_no_processor_while_nothing_changes),
          CASE(without_opengl_3_it_points_to_render))
