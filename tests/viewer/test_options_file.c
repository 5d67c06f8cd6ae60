// The window's default options. The scratch folder is XDG_CONFIG_HOME.
#include "support/desktop.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"
#include "viewer/options_file.h"

#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

static options chosen;
static failure problem;

static void write_defaults(const char *text) {
    mkdir("pivotry", 0777);
    write_text("pivotry/options", text);
}

// The words end with a null.
static void read_with(char **words) {
    int count = 0;
    while (words[count]) {
        count++;
    }
    exit_status status = EXIT_DONE;
    options_free(&chosen);
    problem = (failure){0};
    assert_true(read_options(count, words, &chosen, &status));
    read_options_file(&chosen, &problem);
    assert_int_equal(complete_options(&chosen), EXIT_DONE);
}

#define READ(...) read_with((char *[]){"pivotry", __VA_ARGS__, NULL})

TEST(lines_are_read_as_people_save_them) {
    write_defaults("\xef\xbb\xbf--controls blender\r\n\r\n  #--ortho\r\n\t--orbit=free # Mine.\r\n"
                   "--background #202122\r--color '#ff0000'  # Red.\n--edges  \n--fov = 40\n"
                   "--hide \"a # b\"\n--hide left wheel");
    READ("box.obj");
    assert_string_equal(problem.message, "");
    assert_true(chosen.controls == PVY_PRESET_BLENDER && chosen.orbit_style == PVY_ORBIT_FREE);
    assert_true(chosen.rendering.look.edges && !chosen.framing.camera.orthographic);
    assert_color(chosen.rendering.background, (rgba8){32, 33, 34, 255}, 0);
    assert_color(chosen.scene.color, (rgba8){255, 0, 0, 255}, 0);
    assert_near(chosen.framing.camera.field_of_view, 40, 0);
    assert_int_equal(chosen.scene.hide.count, 2);
    assert_string_equal(chosen.scene.hide.items[0], "a # b");
    assert_string_equal(chosen.scene.hide.items[1], "left wheel");
}

TEST(an_effect_yields_to_its_opposite_and_a_bad_environment_is_passed_over) {
    write_defaults("--outlines\n--no-ambient-occlusion\n--environment gone.hdr\n");
    READ("--no-outlines");
    assert_true(chosen.rendering.look.outlines == EFFECT_OFF &&
                chosen.rendering.look.occlusion == EFFECT_OFF);
    assert_null(chosen.rendering.look.environment);
    write_defaults("--side-files any\n");
    READ("--no-external-files");
    assert_int_equal(chosen.loading.side_files, SIDE_FILES_NONE);
}

TEST(the_command_line_wins) {
    write_defaults("--view top\n--controls maya\n--fov 50\n--ortho\n--up x\n--size 300\n");
    READ("--view", "10,20", "--controls", "default");
    const camera_request *camera = &chosen.framing.camera;
    assert_true(camera->view.x == 10 && chosen.controls == PVY_PRESET_DEFAULT);
    assert_true(camera->field_of_view == 50 && camera->width == 300);
    READ("--camera",
         "{\"eye\": [0, 0, 5], \"target\": [0, 0, 0], \"fov\": 20, \"size\": [90, 80]}");
    assert_true(!camera->has_view && !camera->orthographic && camera->world_up.x == 0);
    assert_true(camera->field_of_view == 20 && camera->width == 90);
    assert_true(chosen.controls == PVY_PRESET_MAYA && !has_failed(&problem));
}

TEST(auto_yields_to_an_up_a_view_or_a_camera_from_either_place) {
    const camera_request *camera = &chosen.framing.camera;
    write_defaults("--auto\n");
    READ("--up", "x");
    assert_true(names_up(camera) && is_best_view(camera->view));
    READ("--view", "10,20");
    assert_true(camera->chooses_up && camera->view.x == 10);
    READ("--camera", "{\"eye\": [0, 0, 5], \"target\": [0, 0, 0]}");
    assert_true(!camera->chooses_up && !camera->has_view && chosen.framing.ignores_outliers);

    // The desktop entry passes --auto, so these lines are how a user of it has a say.
    write_defaults("--up z\n--view 10,20\n");
    READ("--auto");
    assert_true(names_up(camera) && camera->view.x == 10 && chosen.framing.ignores_outliers);
}

TEST(a_small_camera_opens_despite_the_files_insets) {
    write_defaults("--inset 0,0,0,300\n");
    READ("--camera", "{\"eye\": [0, 0, 5], \"target\": [0, 0, 0], \"size\": [90, 80]}");
    assert_int_equal(chosen.framing.camera.width, 90);
}

TEST(a_bad_line_is_named_and_spoils_nothing) {
    static const char *const lines[][2] = {
        {"--controls blendr", "did you mean blender?"},
        {"--controls", "--controls needs default"},
        {"controls cad", "unknown option \"controls\"; did you mean --controls?"},
        {"--ortho --edges", "a line holds one option"},
        {"--turntable 9", "--turntable is not a setting of the window"},
        {"--help", "--help is not a setting"},
        {"--camera gone.json", "--camera: No such file"},
        {"--inset 0,0,0,2000", "no room in 1280x800"}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        char text[128];
        snprintf(text, sizeof text, "--controls maya\n\n%s\n--edges\n", lines[i][0]);
        write_defaults(text);
        READ("box.obj");
        assert_contains(problem.message, "/pivotry/options: line 3: ");
        assert_contains(problem.message, lines[i][1]);
        assert_true(chosen.controls == PVY_PRESET_MAYA && chosen.rendering.look.edges);
        assert_true(!chosen.framing.camera.orthographic &&
                    chosen.framing.fit_options.insets.left == 0);
    }
    write_bytes("pivotry/options", "\xff\xfe-\0-\0", 6);
    READ("box.obj");
    assert_contains(problem.message, "line 1: is not UTF-8");
}

TEST(the_home_folder_stands_in_for_an_unusable_variable) {
    char folder[PATH_MAX];
    assert_non_null(getcwd(folder, sizeof folder));
    setenv("HOME", folder, 1);
    run_shell("mkdir -p .config/pivotry && echo --controls cad >.config/pivotry/options");
    write_defaults("--controls maya\n");
    const char *const values[] = {NULL, "", ".", "/dev/null", folder};
    const pvy_preset wanted[] = {PVY_PRESET_CAD, PVY_PRESET_CAD, PVY_PRESET_CAD, PVY_PRESET_DEFAULT,
                                 PVY_PRESET_MAYA};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        assert_int_equal(
            values[i] ? setenv("XDG_CONFIG_HOME", values[i], 1) : unsetenv("XDG_CONFIG_HOME"), 0);
        READ("box.obj");
        assert_true(chosen.controls == wanted[i] && !has_failed(&problem));
    }
}

TEST(the_window_takes_them_and_the_other_commands_do_not) {
    write_text("box.obj", BOX_OBJ);
    write_defaults("");
    run_pivotry(0, "fit box.obj --json --size 640x900 --fit cover --align 0,1 >wanted.json");
    run_pivotry(0, "fit box.obj >before.txt");
    write_defaults("--fit cover\n--wat\n--align 0,1\n");
    assert_string_equal(run_pivotry(0, "fit box.obj >after.txt")->err, "");
    assert_int_equal(run_shell("cmp before.txt after.txt")->status, 0);

    open_viewer("box.obj 2>errors.txt");
    drive("search --name pivotry windowsize 640 900");
    assert_point(close_viewer().eye, load_camera("wanted.json").eye, 1e-9);
    assert_contains(run_shell("cat errors.txt")->out, "options: warning: line 2: unknown option");
}

RUN_TESTS(CASE(an_effect_yields_to_its_opposite_and_a_bad_environment_is_passed_over),
          CASE(lines_are_read_as_people_save_them), CASE(the_command_line_wins),
          CASE(auto_yields_to_an_up_a_view_or_a_camera_from_either_place),
          CASE(a_small_camera_opens_despite_the_files_insets),
          CASE(a_bad_line_is_named_and_spoils_nothing),
          CASE(the_home_folder_stands_in_for_an_unusable_variable),
          CASE(the_window_takes_them_and_the_other_commands_do_not))
