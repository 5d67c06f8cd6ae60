// --fit cover and --align, and the fits and places of a series' cameras.
#include "pivotry/fit.h"
#include "support/programs.h"
#include "support/testing.h"

#include <jansson.h>

// A box of 8 by 2 by 4.
#define BRICK_OBJ                                                                                  \
    "v 0 0 0\nv 8 0 0\nv 8 2 0\nv 0 2 0\nv 0 0 4\nv 8 0 4\nv 8 2 4\nv 0 2 4\n"                     \
    "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"

static void render_brick(const char *options) {
    char arguments[256];
    write_text("brick.obj", BRICK_OBJ);
    snprintf(arguments, sizeof arguments, "render brick.obj --margin 0.1 --size 200 %s", options);
    assert_string_equal(run_pivotry(0, arguments)->err, "");
}

// Pixels from what is drawn to the picture's edges.
static pvy_insets gaps_in(const char *path) {
    picture image = load_png(path);
    pvy_insets gaps = {1e9, 1e9, 1e9, 1e9};
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            if (pixel_at(&image, x, y).a > 0) {
                gaps = (pvy_insets){fmin(gaps.top, y), fmin(gaps.right, image.width - 1 - x),
                                    fmin(gaps.bottom, image.height - 1 - y), fmin(gaps.left, x)};
            }
        }
    }
    free(image.pixels);
    return gaps;
}

static void assert_gaps(const char *path, pvy_insets wanted) {
    pvy_insets gaps = gaps_in(path);
    assert_near(gaps.top, wanted.top, 1);
    assert_near(gaps.right, wanted.right, 1);
    assert_near(gaps.bottom, wanted.bottom, 1);
    assert_near(gaps.left, wanted.left, 1);
}

TEST(align_places_a_fit_and_crops_a_cover) {
    render_brick("--view front --ortho --align 0.5,0 -o a.png");
    assert_gaps("a.png", (pvy_insets){20, 20, 140, 20});
    render_brick("--view front --ortho --align 0,0.75 -o a.png");
    assert_gaps("a.png", (pvy_insets){110, 20, 50, 20});
    render_brick("--view front --fit cover -o a.png");
    assert_gaps("a.png", (pvy_insets){20, 0, 20, 0});
    render_brick("--view front --ortho --fit cover --align 1,0 --inset 5,30,0,0 -o a.png");
    assert_gaps("a.png", (pvy_insets){25, 50, 20, 0});
}

TEST(each_cell_of_a_sheet_is_covered) {
    render_brick("--view front --view top --ortho --fit cover --size 400x200 -o a.png");
    picture sheet = load_png("a.png");
    for (int x = 100; x < 400; x += 200) {
        assert_true(pixel_at(&sheet, x, 18).a == 0 && pixel_at(&sheet, x, 21).a == 255);
    }
    free(sheet.pixels);
}

TEST(a_turntable_takes_the_fit_that_is_given) {
    render_brick("--turntable 4 --view front --ortho --fit tight -o tight");
    assert_gaps("tight/0000.png", (pvy_insets){80, 20, 80, 20});
    assert_gaps("tight/0001.png", (pvy_insets){60, 20, 60, 20});
    render_brick("--turntable 4 --view front --fit cover --align 0,0 -o cover");
    assert_gaps("cover/0001.png", (pvy_insets){20, 0, 20, 20});
    render_brick("--turntable 4 --view front --fit sphere -o sphere");
    render_brick("--view right --fit sphere -o right.png");
    assert_gaps("sphere/0001.png", gaps_in("right.png"));
    render_brick("--turntable 4 --fit turntable -o given");
    render_brick("--turntable 4 -o plain");
    assert_int_equal(run_shell("diff -r given plain")->status, 0);
}

TEST(views_around_take_the_fit_that_is_given) {
    render_brick("--around 4 --elevation 0,0 --fit tight -o tight");
    assert_gaps("tight/0000.png", (pvy_insets){80, 20, 80, 20});
    assert_gaps("tight/0001.png", (pvy_insets){60, 20, 60, 20});
    render_brick("--around 4 --elevation 0,0 --fit turntable -o swept");
    render_brick("--view right --fit turntable -o right.png");
    assert_gaps("swept/0001.png", gaps_in("right.png"));
    render_brick("--around 4 --fit sphere --elevation -90,90 --seed 0 -o given");
    render_brick("--around 4 -o plain");
    assert_int_equal(run_shell("diff -r given plain")->status, 0);
}

TEST(views_around_keep_to_their_band_and_follow_their_seed) {
    render_brick("--around 20 --size 16 --elevation -10,40 --seed 7 -o seven");
    json_t *root = json_load_file("seven/transforms.json", 0, NULL);
    json_t *frames = json_object_get(root, "frames");
    assert_int_equal(json_array_size(frames), 20);
    double top = sin(pvy_radians(40));
    double slice = (top - sin(pvy_radians(-10))) / 20;
    for (size_t i = 0; i < 20; i++) {
        json_t *rows = json_object_get(json_array_get(frames, i), "transform_matrix");
        double height = json_number_value(json_array_get(json_array_get(rows, 1), 2));
        assert_near(height, top - ((double)i + 0.5) * slice, slice / 2);
    }
    json_decref(root);
    render_brick("--around 20 --size 16 --elevation -10,40 --seed 7 -o again");
    render_brick("--around 20 --size 16 --elevation -10,40 --seed 8 -o eight");
    assert_int_equal(run_shell("diff -r seven again")->status, 0);
    assert_int_equal(run_shell("cmp seven/transforms.json eight/transforms.json")->status, 1);
}

RUN_TESTS(CASE(align_places_a_fit_and_crops_a_cover), CASE(each_cell_of_a_sheet_is_covered),
          CASE(a_turntable_takes_the_fit_that_is_given),
          CASE(views_around_take_the_fit_that_is_given),
          CASE(views_around_keep_to_their_band_and_follow_their_seed))
