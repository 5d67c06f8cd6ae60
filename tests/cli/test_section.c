// --section, as `fit` and `render` take it.
#include "support/balls.h"
#include "support/gltf.h"
#include "support/lathe.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/shapes.h"
#include "support/testing.h"

static pvy_camera fit(const char *arguments) {
    assert_int_equal(run_shell("\"$pivotry\" fit --json %s > camera.json", arguments)->status, 0);
    return load_camera("camera.json");
}

static rgba8 middle_of(const char *arguments) {
    assert_int_equal(run_shell("\"$pivotry\" render --size 64 -o a.png %s", arguments)->status, 0);
    picture image = load_png("a.png");
    rgba8 color = pixel_at(&image, 32, 32);
    free(image.pixels);
    return color;
}

TEST(a_fit_frames_what_is_left) {
    lathe whole = make_tube(2, 3, 8, 16);
    lathe upper = make_tube(2, 3, 2, 16);
    lathe lower = make_tube(2, 3, 4, 16);
    upper.shift.z = 6;
    write_lathe("whole.obj", &whole);
    write_lathe("upper.obj", &upper);
    write_lathe("lower.obj", &lower);
    assert_point(fit("whole.obj --section -z=6").eye, fit("upper.obj").eye, 1e-5);
    assert_point(fit("whole.obj --section Z").eye, fit("lower.obj").eye, 1e-5);
    assert_point(fit("whole.obj --section=+z=100").eye, fit("whole.obj").eye, 0);
}

TEST(a_fit_of_a_clip_holds_only_what_is_left_of_it) {
    write_sliding_gltf();
    pvy_camera camera =
        fit("model.gltf --animation slide --section x=2 --ortho --view front --margin 0");
    assert_near(camera.eye.x, 1, 1e-5);
    assert_near(camera.lens.right - camera.lens.left, 2, 1e-5);
}

TEST(auto_judges_the_whole_model_and_faces_the_cut) {
    write_z_chair_obj("chair.obj", STRAY_OBJ);
    const pvy_vec3 sides[] = {{0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    const char *const names[] = {"y", "-y", "z=1", "-z"};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        char arguments[64];
        snprintf(arguments, sizeof arguments, "chair.obj --auto --section %s", names[i]);
        pvy_camera camera = fit(arguments);
        assert_point(camera.world_up, pvy_xyz(0, 0, 1), 0);
        assert_true(pvy_dot(pvy_forward(&camera), sides[i]) < 0 && camera.distance < 40);
    }
    assert_true(fit("chair.obj --auto --section -x=100").eye.x > 200);
}

#define BLACK "'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 0, 1]}"

TEST(the_cap_is_never_the_colour_of_the_surface) {
    write_text("box.obj", BOX_OBJ);
    rgba8 usual = middle_of("box.obj --view front --section z");
    assert_true(usual.r > usual.g + 80 && usual.r > usual.b + 80);
    rgba8 on_red = middle_of("box.obj --view front --section z --color '#801008'");
    assert_true(on_red.r < on_red.g || on_red.r < on_red.b);
    const char *const black_but_red[] = {
        "'extensions': {'KHR_materials_sheen': {'sheenColorFactor': [0.7, 0.07, 0.04]}}, " BLACK,
        "'emissiveFactor': [0.7, 0.07, 0.04], " BLACK};
    for (size_t i = 0; i < COUNT_OF(black_but_red); i++) {
        write_balls("ball.gltf", &black_but_red[i], 1);
        on_red = middle_of("ball.gltf --only '#0' --view front --section z");
        assert_true(on_red.r < on_red.g || on_red.r < on_red.b);
    }
}

TEST(an_open_cut_shows_the_inside_of_a_one_sided_mesh) {
    write_gltf("'materials': [{}], 'meshes': [" PAINTED(
        0) "], 'nodes': [{'mesh': 0}], 'scenes': [{'nodes': [0]}]");
    assert_int_equal(middle_of("model.gltf --view back").a, 0);
    assert_int_equal(middle_of("model.gltf --view back --section x").a, 255);
    assert_contains(run_pivotry(0, "render model.gltf --section x -o a.png")->err, "no cap");
}

TEST(a_bad_section_is_named) {
    write_text("box.obj", BOX_OBJ);
    assert_contains(run_pivotry(1, "fit box.obj --section z=-4")->err, "runs from -3 to 1");
    assert_contains(run_pivotry(2, "fit box.obj --section w")->err, "--section needs x, y, z");
    run_pivotry(2, "fit box.obj --section z=");
    run_pivotry(2, "fit box.obj --section z=nan");
}

RUN_TESTS(CASE(a_fit_frames_what_is_left), CASE(a_fit_of_a_clip_holds_only_what_is_left_of_it),
          CASE(auto_judges_the_whole_model_and_faces_the_cut),
          CASE(the_cap_is_never_the_colour_of_the_surface),
          CASE(an_open_cut_shows_the_inside_of_a_one_sided_mesh), CASE(a_bad_section_is_named))
