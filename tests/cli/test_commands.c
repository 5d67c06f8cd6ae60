#include "pivotry/pivotry.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"

#include <jansson.h>

// The empty rows and columns on each side.
static pvy_insets blank_border(const char *path) {
    picture image = load_png(path);
    pvy_insets border = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (int i = 0; i < image.width * image.height; i++) {
        int x = i % image.width;
        int y = i / image.width;
        if (image.pixels[i].a > 0) {
            border = (pvy_insets){fmin(border.top, y), fmin(border.right, image.width - 1 - x),
                                  fmin(border.bottom, image.height - 1 - y), fmin(border.left, x)};
        }
    }
    free(image.pixels);
    return border;
}

TEST(the_model_fills_the_picture_up_to_its_margins) {
    write_text("box.obj", BOX_OBJ);
    run_pivotry(0, "render box.obj -o a.png --size 400x200 --margin 0.1 --inset 5,100,15,0");
    pvy_insets border = blank_border("a.png");
    assert_near(border.top, 25, 1);
    assert_near(border.bottom, 35, 1);
    assert_near(border.right - border.left, 100, 1);

    run_pivotry(0, "render --ortho --view=front -o a.png --background '#102030' -- box.obj");
    picture image = load_png("a.png");
    assert_true(image.width == 512 && image.height == 512);
    assert_color(pixel_at(&image, 19, 256), (rgba8){16, 32, 48, 255}, 0);
    assert_true(pixel_at(&image, 21, 21).r > 100);
    free(image.pixels);
}

TEST(info_gives_every_key) {
    write_text("box.obj", BOX_OBJ "l 1 2\np 1 2\n");
    json_t *wanted = json_loads(
        "{\"format\": \"obj\", \"triangles\": 12, \"lines\": 1, \"points\": 2,"
        "\"bounds\": {\"min\": [-1.0, -2.0, -3.0], \"max\": [3.0, 2.0, 1.0]},"
        "\"dimensions\": [4.0, 4.0, 4.0], \"unit\": null, \"up\": \"y\", \"animations\": [],"
        "\"variants\": []}",
        0, NULL);
    json_t *found = json_loads(run_pivotry(0, "info box.obj --json")->out, 0, NULL);
    pvy_sphere sphere;
    assert_false(json_unpack(found, "{s{s[FFF] sF}}", "sphere", "center", &sphere.center.x,
                             &sphere.center.y, &sphere.center.z, "radius", &sphere.radius));
    assert_point(sphere.center, pvy_xyz(1, 0, -1), 1e-12);
    assert_near(sphere.radius, sqrt(12), 1e-12);
    json_object_del(found, "sphere");
    assert_true(json_equal(found, wanted));
    json_decref(found);
    json_decref(wanted);
    assert_contains(run_pivotry(0, "info box.obj")->out, "triangles          12\n");
}

static pvy_camera fit(const char *arguments) {
    const outcome *result = run_shell("\"$pivotry\" fit --json %s >camera.json", arguments);
    REQUIRE(result->status == 0, "%s: %s", arguments, result->err);
    return load_camera("camera.json");
}

static pvy_vec3 direction_to_eye(const char *arguments) {
    pvy_camera camera = fit(arguments);
    return pvy_scale(pvy_forward(&camera), -1);
}

TEST(options_aim_the_camera) {
    write_text("box.obj", BOX_OBJ);
    write_text("part.stl", TRIANGLE_STL);
    double level = cos(pvy_radians(25));
    assert_point(direction_to_eye("box.obj"),
                 pvy_xyz(level / 2, sin(pvy_radians(25)), level * sqrt(0.75)), 1e-12);
    assert_point(direction_to_eye("part.stl --view front"), pvy_xyz(0, -1, 0), 1e-12);
    assert_point(direction_to_eye("part.stl --view top --up -x"), pvy_xyz(-1, 0, 0), 1e-12);
    assert_point(direction_to_eye("box.obj --view -90,0"), pvy_xyz(-1, 0, 0), 1e-12);
    assert_point(direction_to_eye("box.obj --view iso"), pvy_unit(pvy_xyz(1, 1, 1)), 1e-4);
    assert_near(fit("box.obj --fit sphere --fov 60 --margin 0").distance, 2 * sqrt(12), 1e-12);
    assert_near(fit("box.obj --fit turntable --ortho --view front --margin 0").lens.right, sqrt(8),
                1e-12);
}

TEST(the_matrices_are_those_of_the_camera) {
    write_text("box.obj", BOX_OBJ);
    pvy_camera camera = fit("box.obj --size 300x200");
    const pvy_mat4 wanted[2] = {
        pvy_view_matrix(&camera),
        pvy_projection_matrix(&camera, PVY_CLIP_OPENGL, PVY_DEPTH_STANDARD)};
    json_t *root = json_load_file("camera.json", 0, NULL);
    for (size_t i = 0; i < 32; i++) {
        json_t *matrix = json_object_get(root, i < 16 ? "view_matrix" : "projection_matrix");
        assert_near(json_number_value(json_array_get(matrix, i % 16)), wanted[i / 16].m[i % 16],
                    1e-12);
    }
    assert_int_equal(json_integer_value(json_object_get(root, "version")), 1);
    assert_near(json_number_value(json_object_get(root, "fov")), 30, 0);
    json_decref(root);
}

TEST(a_saved_camera_gives_the_same_picture) {
    write_text("box.obj", BOX_OBJ);
    const char *choices[] = {"--size 90x70 --fov 50 --up z --view top", "--ortho --inset 0,0,0,99"};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const outcome *result = run_shell(
            "\"$pivotry\" render box.obj -o a.png %s && \"$pivotry\" fit box.obj --json %s | "
            "\"$pivotry\" render box.obj -o b.png --camera /dev/stdin && cmp a.png b.png",
            choices[i], choices[i]);
        assert_int_equal(result->status, 0);
    }
}

TEST(an_option_overrides_its_key_and_a_missing_key_takes_the_default) {
    write_text("part.stl", TRIANGLE_STL);
    pvy_camera camera =
        fit("part.stl --camera '{\"eye\": [9, 0, 0], \"target\": [1, 0, 0], \"near\": -4}'");
    assert_point(camera.eye, pvy_xyz(9, 0, 0), 0);
    assert_point(pvy_up(&camera), pvy_xyz(0, 0, 1), 1e-12);
    assert_true(camera.width == 512 && camera.lens.near_plane > 7 && camera.lens.near_plane < 7.5);

    write_text("stored.json", "\xef\xbb\xbf{\"eye\": [9, 0, 0], \"target\": [1, 0, 0], \"fov\": "
                              "90, \"size\": [30, 20]}\r\n");
    camera = fit("part.stl --camera stored.json --fov 10");
    assert_near(pvy_field_of_view(&camera), pvy_radians(10), 1e-12);
    assert_near(camera.width, 30, 0);
    camera = fit("part.stl --camera stored.json --ortho --size 64 --view top");
    assert_near(camera.lens.right, 8, 1e-12);
    assert_point(camera.eye, pvy_xyz(1, 0, 8), 1e-12);
}

TEST(a_camera_file_holds_an_off_centre_lens) {
    write_text("dot.obj", "v -.1 -.1 0\nv .1 -.1 0\nv .1 .1 0\nv -.1 .1 0\nf 1 2 3 4\n");
    const char *const lenses[] = {"\"fov\": 90", "\"projection\": \"orthographic\", \"height\": 2"};
    for (size_t i = 0; i < COUNT_OF(lenses); i++) {
        const outcome *result = run_shell(
            "\"$pivotry\" fit dot.obj --json --camera '{\"eye\": [0, 0, 1], \"target\": [0, 0, 0], "
            "%s, \"size\": [200, 100], \"lens_shift\": [0.25, -0.1], \"pixel_aspect\": 0.5}' "
            ">again.json && \"$pivotry\" render dot.obj --camera again.json -o dot.png",
            lenses[i]);
        assert_int_equal(result->status, 0);
        // The square is 20 by 10 pixels, around the view axis at (50, 40).
        picture image = load_png("dot.png");
        for (int y = 0; y < 100; y++) {
            for (int x = 0; x < 200; x++) {
                bool inside = x >= 40 && x < 60 && y >= 35 && y < 45;
                assert_int_equal(pixel_at(&image, x, y).a, inside ? 255 : 0);
            }
        }
        free(image.pixels);
    }
    assert_null(strstr(run_pivotry(0, "fit dot.obj --json --size 333x77")->out, "_shift"));
    assert_null(strstr(run_pivotry(0, "fit dot.obj --json --size 333x77 --ortho")->out, "_aspect"));
}

TEST(help_and_version_go_to_standard_output) {
    assert_contains(run_pivotry(0, "--help")->out, "--save-camera FILE");
    assert_null(strstr(run_pivotry(0, "info -h")->out, "--size"));
    assert_contains(run_pivotry(0, "--version")->out, pvy_version());
}

TEST(pivotry_links_no_sdl_opengl_or_assimp) {
    const char *libraries = run_shell("ldd \"$pivotry\"")->out;
    assert_contains(libraries, "libc.so");
    assert_false(strstr(libraries, "SDL") || strstr(libraries, "libGL") ||
                 strstr(libraries, "epoxy") || strstr(libraries, "assimp"));
}

RUN_TESTS(CASE(the_model_fills_the_picture_up_to_its_margins), CASE(info_gives_every_key),
          CASE(options_aim_the_camera), CASE(the_matrices_are_those_of_the_camera),
          CASE(a_saved_camera_gives_the_same_picture), CASE(a_camera_file_holds_an_off_centre_lens),
          CASE(an_option_overrides_its_key_and_a_missing_key_takes_the_default),
          CASE(help_and_version_go_to_standard_output), CASE(pivotry_links_no_sdl_opengl_or_assimp))
