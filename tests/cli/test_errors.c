#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"

static const struct {
    int status;
    const char *arguments, *message;
} calls[] = {
    {2, "render box.obj", "needs -o"},
    {2, "render -o a.png", "needs a model file"},
    {2, "render box.obj -o box.obj", "must end in"},
    {2, "render box.obj --outputs depth -o a.npy", "writes a.depth.npy"},
    {2, "render box -o ./box", "is the model itself"},
    {2, "render box.obj box -o a.png", "need a folder"},
    {2, "render box.obj -o a.png --turntable 9", "needs a .webp file or a folder"},
    {2, "render box.obj -o a.png --around 9", "needs a folder"},
    {2, "render box.obj -o out --around 9 --ortho", "its own perspective cameras"},
    {2, "render box.obj -o out --around 9 --turntable 9", "choose one"},
    {2, "render box.obj -o out --shard 0/2", "K from 1"},
    {2, "render -o out --report box.obj box", "would write over box.obj"},
    {2, "fit box.obj --view top --view front", "several --view"},
    {1, "render --files-from /dev/null -o out", "found no model file"},
    {1, "render box.obj -o box/", "cannot make the folder"},
    {2, "rendr box.obj", "\"rendr\" is neither a command nor a file"},
    {2, "--size 9 render box.obj -o a.png", "as the first word"},
    {0, "render box.obj -o a.png --camera '{\"eye\": [0, 0, 9], \"target\": [0, 0, 10]}'",
     "warning: the picture is blank"},
    {2, "fit box.obj box.obj", "takes one file"},
    {2, "fit box.obj --wat", "unknown option \"--wat\""},
    {2, "fit box.obj -q", "unknown option \"-q\" ("},
    {2, "fit box.obj --wheel", "\"--wheel\" ("},
    {2, "fit box.obj --magrin=0", "did you mean --margin?"},
    {2, "fit box.obj -size 9", "did you mean --size?"},
    {2, "render box.obj --colour red", "did you mean --color?"},
    {2, "render box.obj --skip", "did you mean --skip-existing?"},
    {2, "rendr box.obj -o a.png", "did you mean render?"},
    {2, "rendr", "did you mean render?"},
    {2, "--size 5 fit box.obj", "is a command only as the first word"},
    {2, "render box.obj -o a.png -ortho", "did you mean --ortho?"},
    {2, "fit box.obj --view tp", "did you mean top?"},
    {2, "fit box.obj --view fornt", "did you mean front?"},
    {2, "fit box.obj --view isometric", "did you mean iso?"},
    {2, "fit box.obj --siz 3", "unknown option \"--siz\""},
    {2, "fit box.obj --size", "--size needs"},
    {2, "fit box.obj --size 0", "--size needs"},
    {2, "fit box.obj --size 16385x2", "16384"},
    {2, "fit box.obj --size 10x", "not \"10x\""},
    {2, "fit box.obj --ortho=yes", "takes no value"},
    {2, "fit box.obj --fov 180", "--fov needs"},
    {2, "fit box.obj --view nan,0", "--view needs"},
    {2, "fit box.obj --up w", "--up needs"},
    {2, "fit box.obj --fit loose", "--fit needs"},
    {2, "fit box.obj --align 0.5", "--align needs"},
    {2, "fit box.obj --align 0,1.5", "--align needs"},
    {2, "render box.obj -o out --seed 0", "--seed needs --around"},
    {2, "render box.obj -o out --turntable 9 --elevation 0,9", "--elevation needs --around"},
    {2, "render box.obj -o out --around 9 --elevation 9,0", "the lower first"},
    {2, "render box.obj -o out --around 9 --elevation 0,91", "--elevation needs MIN,MAX"},
    {2, "render box.obj -o out --around 9 --seed 4294967296", "--seed needs a whole number"},
    {0,
     "render box.obj -o a.webp --turntable 2 --fit tight --camera '{\"eye\": [0, 0, 9], "
     "\"target\": [0, 0, 0]}'",
     "warning: --fit has no effect"},
    {2, "fit box.obj --margin -0.1", "--margin needs"},
    {2, "fit box.obj --inset 1,2,3", "--inset needs"},
    {2, "fit box.obj --inset 0,250,0,250", "no room"},
    {2, "fit box.obj --background red", "--background needs"},
    {2, "fit box.obj --save-camera c.json", "\"fit\" does not take --save-camera"},
    {2, "fit box.obj --camera '{\"eye\": [1, 2, 3]}'",
     "--camera: \"target\" must be three numbers"},
    {2, "fit box.obj --camera '{\"eye\": [1, 2, 3], \"target\": [1, 2, 3]}'", "different points"},
    {2, "fit box.obj --camera '{\"version\": 2}'", "\"version\""},
    {2, "fit box.obj --camera '{\"eye\": [0, 0, 9], \"target\": [0, 0, 0], \"lens_shift\": 1}'",
     "\"lens_shift\" must be two numbers"},
    {2, "fit box.obj --camera '{\"eye\": [0, 0, 9], \"target\": [0, 0, 0], \"pixel_aspect\": 0}'",
     "\"pixel_aspect\" must be a number above 0"},
    {1, "fit box.obj --camera absent.json", "absent.json: No such file"},
    {1, "fit box.obj --camera box.obj", "box.obj: line 1: is not JSON"},
    {1, "info absent.stl", "pivotry: absent.stl: No such file or directory"},
    {1, "info /dev/null", "not a regular file"},
    {1, "info 'red\033[31m\n\xff\xc2\x9b\xc3\xa9.stl'", "red?[31m????\xc3\xa9.stl: "},
    {1, "info box.obj >/dev/full", "standard output: cannot write"},
    {1, "render box.obj -o absent/a.png", "absent/a.png: cannot write"},
};

TEST(each_error_is_one_line_with_its_status) {
    write_text("box.obj", BOX_OBJ);
    write_text("box", BOX_OBJ);
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        const outcome *result = run_pivotry(calls[i].status, calls[i].arguments);
        assert_contains(result->err, calls[i].message);
        assert_ptr_equal(strchr(result->err, '\n'), result->err + strlen(result->err) - 1);
        assert_string_equal(result->out, "");
    }
}

TEST(a_failed_write_leaves_the_old_picture_and_no_litter) {
    write_text("box.obj", BOX_OBJ);
    run_shell("mkdir out && printf old >out/a.png");
    const outcome *result = run_shell("ulimit -f 2; \"$pivotry\" render box.obj -o out/a.png");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "out/a.png: cannot write");
    assert_string_equal(run_shell("ls -A out; cat out/a.png")->out, "a.png\nold");
}

TEST(with_no_display_the_viewer_points_to_render) {
    write_text("box.obj", BOX_OBJ);
    const outcome *result = run_shell("env -u DISPLAY -u WAYLAND_DISPLAY SDL_VIDEODRIVER= "
                                      "ASAN_OPTIONS=detect_leaks=0 \"$pivotry\" box.obj");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "no display");
    assert_contains(result->err, "pivotry render");
}

TEST(a_lone_copy_names_the_module_that_a_packed_file_needs) {
    const char *const packed[] = {"parts.3mf", "slope.zip", "draco.glb", "meshopt.glb"};
    assert_int_equal(run_shell("cp \"$pivotry\" own; ./own info " TEST_FILES "/text.stl")->status,
                     0);
    for (size_t i = 0; i < COUNT_OF(packed); i++) {
        const outcome *result = run_shell("./own info " TEST_FILES "/%s", packed[i]);
        assert_int_equal(result->status, 1);
        assert_contains(result->err, "needs pivotry-unpackers.so");
    }
}

RUN_TESTS(CASE(a_lone_copy_names_the_module_that_a_packed_file_needs),
          CASE(each_error_is_one_line_with_its_status),
          CASE(a_failed_write_leaves_the_old_picture_and_no_litter),
          CASE(with_no_display_the_viewer_points_to_render))
