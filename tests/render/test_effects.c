// What shows a model's shape: outlines, ambient occlusion, eye-dome lighting and the ground shadow.
// Each is seen as the difference between a picture with it and one without.
#include "support/programs.h"
#include "support/samples.h"
#include "support/shapes.h"
#include "support/testing.h"

enum { SIDE = 256 };

static picture with, without;

static void draw_into(picture *image, const char *arguments, const char *more) {
    const outcome *result =
        run_shell("\"$pivotry\" render --size %d %s %s -o a.png", SIDE, arguments, more);
    REQUIRE(result->status == 0, "%s", result->err);
    free(image->pixels);
    *image = load_png("a.png");
}

static void draw_both(const char *arguments, const char *on, const char *off) {
    draw_into(&with, arguments, on);
    draw_into(&without, arguments, off);
}

static void draw_outlines(const char *arguments) {
    draw_both(arguments, "--no-ambient-occlusion --outlines",
              "--no-ambient-occlusion --no-outlines");
}

static void draw_occlusion(const char *arguments) {
    draw_both(arguments, "--no-outlines", "--no-outlines --no-ambient-occlusion");
}

// The fraction of the light that the effect takes.
static double dimming_at(int x, int y) {
    double plain = decode_color(pixel_at(&without, x, y))[1];
    return plain > 0 ? 1 - decode_color(pixel_at(&with, x, y))[1] / plain : 0;
}

static int count_dimmed(void) {
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        count += dimming_at(i % SIDE, i / SIDE) > 0.03;
    }
    return count;
}

static bool is_interior(int x, int y, int depth) {
    bool interior = x >= depth && y >= depth && x + depth < SIDE && y + depth < SIDE;
    for (int i = 0; interior && i < 9; i++) {
        interior = pixel_at(&without, x + depth * (i % 3 - 1), y + depth * (i / 3 - 1)).a == 255;
    }
    return interior;
}

static void assert_clean_interior(int depth) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        REQUIRE(!is_interior(i % SIDE, i / SIDE, depth) || dimming_at(i % SIDE, i / SIDE) < 0.03,
                "pixel %d, %d is dimmed", i % SIDE, i / SIDE);
    }
}

#define FROM_THE_TOP "step.obj --view top --ortho --margin 0"

TEST(outlines_show_a_step_between_parallel_faces) {
    write_step_obj("step.obj", 0.01, 1, 0);
    draw_outlines(FROM_THE_TOP);
    for (int x = 3; x < SIDE - 3; x++) {
        bool on_rim = x == SIDE / 4 || x == 3 * SIDE / 4 - 1;
        assert_near(dimming_at(x, SIDE / 2), on_rim ? 0.87 : 0, on_rim ? 0.05 : 0);
    }
}

// An anti-aliased line has the same ink in every column, and shares it between rows.
TEST(a_crease_is_even_and_anti_aliased) {
    write_text("box.obj", BOX_OBJ);
    for (int ortho = 0; ortho < 2; ortho++) {
        draw_outlines(ortho ? "box.obj --view 12,40 --ortho" : "box.obj --view 12,40");
        int shared = 0;
        for (int x = 70; x < 170; x++) {
            double ink = 0;
            for (int y = 80; y < 190; y++) {
                ink += dimming_at(x, y);
                shared += fabs(dimming_at(x, y) - 0.45) < 0.25;
            }
            assert_near(ink, 0.87, 0.2);
        }
        assert_in_range(shared, 60, 200);
        for (int i = 0; i < SIDE * SIDE; i++) {
            assert_int_equal(with.pixels[i].a, without.pixels[i].a);
        }
    }
}

TEST(a_smooth_or_convex_surface_gets_no_false_marks) {
    for (int trial = 0; trial < 6; trial++) {
        write_globe_obj("globe.obj", (const int[]){10, 24, 150}[trial % 3],
                        trial < 3 ? "s 1" : "s off");
        draw_outlines("globe.obj");
        assert_true(count_dimmed() > 600);
        assert_clean_interior(5);
        draw_occlusion(trial % 2 ? "globe.obj" : "globe.obj --ortho");
        assert_clean_interior(3);
    }
    write_step_obj("step.obj", 0, 1, 0);
    draw_outlines("step.obj --view 20,8 --fov 90");
    assert_clean_interior(2);
    draw_occlusion("step.obj --view 20,8 --fov 90");
    assert_int_equal(count_dimmed(), 0);
}

TEST(the_pictures_edge_is_no_outline) {
    write_step_obj("step.obj", 0, 1, 0);
    for (int roll = 0; roll < 4; roll++) {
        char arguments[160];
        snprintf(arguments, sizeof arguments,
                 "step.obj --camera '{\"eye\": [0, 0.1, 0.2], \"target\": [0, 0, 0], \"up\": [%g, "
                 "%g, 0], \"fov\": 10}'",
                 sin(roll * PVY_PI / 2), cos(roll * PVY_PI / 2));
        draw_outlines(arguments);
        assert_int_equal(pixel_at(&with, 0, 0).a, 255);
        assert_int_equal(count_dimmed(), 0);
    }
}

TEST(outlines_are_on_unless_the_model_has_normals_or_textures) {
    write_globe_obj("grouped.obj", 8, "s 1");
    write_text("normals.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\nf 1//1 2//1 3//1\n");
    const char *const models[] = {"grouped.obj", "grouped.obj --unlit", "normals.obj",
                                  "'" TEST_FILES "/parts.3mf'"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        draw_both(models[i], "", "--no-outlines");
        assert_int_equal(count_dimmed() > 0, i == 0);
    }
}

// The radius is a twentieth of the picture.
TEST(occlusion_fades_smoothly_from_the_foot_of_a_wall) {
    write_step_obj("step.obj", 0.04, 1, 0);
    draw_occlusion(FROM_THE_TOP);
    assert_true(dimming_at(SIDE / 4 - 1, SIDE / 2) > 0.2);
    for (int x = 1; x < SIDE / 4; x++) {
        double rise = dimming_at(x, SIDE / 2) - dimming_at(x - 1, SIDE / 2);
        assert_true(rise >= 0 && rise < 0.07 && (x > SIDE / 4 - 17 || rise == 0));
        assert_near(dimming_at(x, SIDE / 2 + x % 20), dimming_at(x, SIDE / 2), 0);
    }
    for (int x = SIDE / 4; x < 3 * SIDE / 4; x++) {
        assert_near(dimming_at(x, SIDE / 2), 0, 0);
    }
}

TEST(what_is_far_in_front_has_no_halo) {
    write_step_obj("step.obj", 0.5, 1, 0);
    draw_occlusion(FROM_THE_TOP);
    assert_int_equal(count_dimmed(), 0);
}

TEST(the_effects_are_the_same_at_any_scale_and_place) {
    const double places[][2] = {{1e-9, 0}, {1e9, 0}, {8, 4194304}};
    for (size_t i = 0; i < 2 * COUNT_OF(places); i++) {
        const char *arguments = i % 2 ? "step.obj --shadow --ortho" : "step.obj --shadow";
        write_step_obj("step.obj", 0.25, 1, 0);
        draw_into(&without, arguments, "--background '#ffffff'");
        write_step_obj("step.obj", 0.25, places[i / 2][0], places[i / 2][1]);
        draw_into(&with, arguments, "--background '#ffffff'");
        int different = 0;
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            different += abs(with.pixels[pixel].g - without.pixels[pixel].g) > 2;
        }
        assert_in_range(different, 0, 10);
    }
}

static int greatest_alpha_within(const picture *image, int pixels_of_edge) {
    int greatest = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        double inside = fmin(fmin(i % SIDE, SIDE - 1 - i % SIDE),
                             fmin(floor((double)i / SIDE), SIDE - 1 - floor((double)i / SIDE)));
        greatest = inside < pixels_of_edge && image->pixels[i].a > greatest ? image->pixels[i].a
                                                                            : greatest;
    }
    return greatest;
}

static int count_shadowed(const picture *image) {
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        count += image->pixels[i].a > 20 && image->pixels[i].g == 0;
    }
    return count;
}

TEST(the_fit_leaves_room_for_the_shadow) {
    write_z_chair_obj("chair.obj", "");
    const char *const views[] = {"", "--view top --ortho", "--view 100,10 --fov 70", "--fit sphere",
                                 "--align 0,1"};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        draw_into(&with, "chair.obj --up z --shadow --margin 0.1", views[i]);
        assert_true(count_shadowed(&with) > 200);
        assert_int_equal(greatest_alpha_within(&with, SIDE / 10), 0);
    }
    assert_int_equal(run_shell("\"$pivotry\" fit chair.obj --shadow --json > a.json && "
                               "\"$pivotry\" render chair.obj --shadow -o a.png && "
                               "\"$pivotry\" render chair.obj --shadow --camera a.json -o b.png")
                         ->status,
                     0);
    picture fitted = load_png("a.png");
    picture given = load_png("b.png");
    int different = 0;
    for (int i = 0; i < fitted.width * fitted.height; i++) {
        different += abs(fitted.pixels[i].a - given.pixels[i].a) > 1;
    }
    assert_in_range(different, 0, 5);
    free(fitted.pixels);
    free(given.pixels);
}

TEST(a_shadow_lies_under_the_model_and_is_never_cut) {
    write_z_chair_obj("chair.obj", "");
    draw_both("chair.obj --up z --shadow", "", "--background '#ffffff'");
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (with.pixels[i].g == 0) {
            assert_near(without.pixels[i].g, 255 - with.pixels[i].a, 3);
            assert_true(with.pixels[i].a == 0 || i > SIDE * SIDE / 2);
        }
    }
    draw_into(&with, "chair.obj --up z --shadow --view 30,-5 --ortho", "");
    assert_int_equal(count_shadowed(&with), 0);
    // From between the legs, all that shows is shadow.
    draw_into(&with, "chair.obj --up z --shadow",
              "--camera '{\"eye\": [0, 0, 2], \"target\": [0, 0, 0], \"up\": [0, 1, 0]}'");
    assert_true(pixel_at(&with, SIDE / 2, SIDE / 16).a > 20);
    assert_int_equal(greatest_alpha_within(&with, 1), 0);
}

TEST(a_cover_fit_and_a_focus_keep_their_cameras_with_a_shadow) {
    write_z_chair_obj("chair.obj", "o stray\nv 0 0 -300\nv 0.2 0 -300\nv 0 0.2 -300\nf -3 -2 -1\n");
    const char *const fits[] = {"--fit cover", "--focus chair"};
    for (size_t i = 0; i < COUNT_OF(fits); i++) {
        assert_int_equal(run_shell("set -- fit chair.obj --up z --ignore-outliers %s; \"$pivotry\" "
                                   "\"$@\" > a.txt && \"$pivotry\" \"$@\" --shadow | cmp - a.txt",
                                   fits[i])
                             ->status,
                         0);
    }
    draw_into(&with, "chair.obj --up z --ignore-outliers --shadow --margin 0.2", "--focus chair");
    assert_true(count_shadowed(&with) > 200);
}

TEST(eye_dome_lighting_darkens_behind_an_edge) {
    write_stepped_cloud("sheets.obj");
    draw_both("sheets.obj --view front --ortho --margin 0 --point-size 4", "", "--unlit");
    int dimmed = 0;
    for (int x = 0; x < SIDE; x++) {
        dimmed += dimming_at(x, SIDE / 2) > 0.2;
        assert_true(dimming_at(x, SIDE / 2) == 0 || abs(abs(x - SIDE / 2) - SIDE / 4) < 4);
    }
    assert_in_range(dimmed, 2, 4);
}

TEST(points_take_a_size_and_keep_their_shading_in_any_color) {
    write_text("points.obj", "v 0 0 0\nv 1 1 0\nv 0.5 0.5 1\nv 0.2 0.8 -1\n");
    draw_into(&with,
              "points.obj --view front --ortho --margin 0.2 --point-size 20 --color '#00ff00'", "");
    double area = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        area += with.pixels[i].a / 255.0;
    }
    assert_near(area, 4 * PVY_PI * 100, 8);
    assert_color(pixel_at(&with, SIDE / 2, SIDE / 2), (rgba8){0, 255, 0, 255}, 3);
    assert_in_range(pixel_at(&with, 82, 82).g, 80, 180);
}

RUN_TESTS(CASE(the_pictures_edge_is_no_outline),
          CASE(a_cover_fit_and_a_focus_keep_their_cameras_with_a_shadow),
          CASE(outlines_show_a_step_between_parallel_faces),
          CASE(a_crease_is_even_and_anti_aliased),
          CASE(a_smooth_or_convex_surface_gets_no_false_marks),
          CASE(outlines_are_on_unless_the_model_has_normals_or_textures),
          CASE(occlusion_fades_smoothly_from_the_foot_of_a_wall),
          CASE(what_is_far_in_front_has_no_halo),
          CASE(the_effects_are_the_same_at_any_scale_and_place),
          CASE(the_fit_leaves_room_for_the_shadow),
          CASE(a_shadow_lies_under_the_model_and_is_never_cut),
          CASE(eye_dome_lighting_darkens_behind_an_edge),
          CASE(points_take_a_size_and_keep_their_shading_in_any_color))
