// Whole pictures in the built-in studio.
#include "pivotry/pivotry.h"
#include "render/render.h"
#include "render/shadow.h"
#include "support/balls.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/shapes.h"
#include "support/testing.h"

#define PAINT(color, metal, rough)                                                                 \
    "'pbrMetallicRoughness': {'baseColorFactor': [" color ", 1], 'metallicFactor': " #metal        \
    ", 'roughnessFactor': " #rough "}"
#define WITH(name, members) ", 'extensions': {'KHR_materials_" #name "': {" members "}}"

static void write_material_chart(void) {
    static const char *const materials[] = {
        PAINT("1, 1, 1", 1, 0),
        PAINT("1, 0.7, 0.3", 1, 0.35) ", 'normalTexture': " RIDGES,
        PAINT("0.5, 0, 0", 0, 0.6) WITH(clearcoat, "'clearcoatFactor': 1"),
        PAINT("0, 0, 0.05", 0, 1)
            WITH(sheen, "'sheenColorFactor': [0.3, 0.4, 1], 'sheenRoughnessFactor': 0.5"),
        PAINT("0.3, 0.3, 0.3", 1, 0.2)
            WITH(iridescence, "'iridescenceFactor': 1, 'iridescenceIor': 1.8"),
        PAINT("0.9, 0.9, 0.9", 1, 0.3) WITH(anisotropy, "'anisotropyStrength': 1"),
        PAINT("0.5, 0.7, 1", 0,
              0) ", 'extensions': {'KHR_materials_transmission': {'transmissionFactor': 1}, "
                 "'KHR_materials_volume': {'thicknessFactor': 1}}",
        "'alphaMode': 'BLEND', 'pbrMetallicRoughness': {'metallicFactor': 0, "
        "'baseColorTexture': " STRIPES "}"};
    write_balls("balls.gltf", materials, COUNT_OF(materials));
}

// With PIVOTRY_KEEP_LOOKS set, the pictures replace the references. Look at them before committing.
TEST(the_reference_pictures_still_hold) {
    write_material_chart();
    write_z_chair_obj("chair.obj", "");
    write_cloud_obj("cloud.obj", "");
    static const char *const pictures[][2] = {
        {"materials", "balls.gltf --view 20,10 --size 192x112"},
        {"chair", "chair.obj --up z --shadow --size 112"},
        {"cloud", "cloud.obj --point-size 4 --size 112"}};
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        char path[512];
        snprintf(path, sizeof path, TEST_FILES "/looks/%s.png", pictures[i][0]);
        assert_int_equal(run_shell("\"$pivotry\" render %s --background '#d0d0d0' -o a.png && if [ "
                                   "\"$PIVOTRY_KEEP_LOOKS\" ]; then cp a.png '%s'; fi",
                                   pictures[i][1], path)
                             ->status,
                         0);
        picture found = load_png("a.png");
        picture wanted = load_png(path);
        assert_true(found.width == wanted.width && found.height == wanted.height);
        int different = 0;
        for (size_t byte = 0; byte < sizeof(rgba8) * (size_t)found.width * (size_t)found.height;
             byte++) {
            different +=
                abs(((uint8_t *)found.pixels)[byte] - ((uint8_t *)wanted.pixels)[byte]) > 2;
        }
        REQUIRE(different < 20, "%d bytes of %s differ", different, pictures[i][0]);
        free(found.pixels);
        free(wanted.pixels);
    }
}

// The darkest and the brightest green of the pixels that the model covers, and their median.
static void measure_shades(const char *arguments, int shades[3]) {
    assert_int_equal(
        run_shell("\"$pivotry\" render %s --size 64 --no-outlines -o a.png", arguments)->status, 0);
    picture image = load_png("a.png");
    float greens[64 * 64];
    size_t count = 0;
    for (int i = 0; i < 64 * 64; i++) {
        greens[count] = image.pixels[i].g;
        count += image.pixels[i].a == 255;
    }
    qsort(greens, count, sizeof *greens, compare_floats);
    shades[0] = (int)greens[0];
    shades[1] = (int)greens[count / 2];
    shades[2] = (int)greens[count - 1];
    free(image.pixels);
}

TEST(white_shows_on_white_and_black_on_black) {
    write_text("box.obj", BOX_OBJ);
    write_globe_obj("globe.obj", 24, "s 1");
    const char *const models[] = {"globe.obj", "box.obj", "box.obj --view front",
                                  "box.obj --view iso"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        char arguments[64];
        int shades[3];
        snprintf(arguments, sizeof arguments, "%s --color '#ffffff'", models[i]);
        measure_shades(arguments, shades);
        assert_in_range(shades[1], 190, 235);
        assert_in_range(shades[2], 200, 248);
        snprintf(arguments, sizeof arguments, "%s --color '#000000'", models[i]);
        measure_shades(arguments, shades);
        assert_in_range(shades[1], 20, 60);
    }
}

TEST(exposure_is_in_stops_and_unlit_colors_are_exact) {
    write_text("box.obj", BOX_OBJ);
    int shades[3];
    measure_shades("box.obj --color '#206090' --unlit", shades);
    assert_true(shades[0] == 0x60 && shades[2] == 0x60);
    measure_shades("box.obj --color '#206090' --unlit --exposure 1", shades);
    assert_near(linear_from_srgb_byte[shades[1]], 2 * linear_from_srgb_byte[0x60], 0.003);
}

// The picture's bands, its grid of cells and its rows are all shared out differently.
TEST(threads_and_vector_code_change_no_byte_of_any_effect) {
    write_material_chart();
    write_stepped_cloud("cloud.obj");
    struct model model;
    assert_true(load_model((const char *[]){"balls.gltf", "cloud.obj"}, 2,
                           (load_settings){.together = true, .threads = 1}, &(scene_settings){0},
                           &model, &(failure){0}));
    struct ground floor;
    assert_true(find_ground(model.drawn.point_sets, 9, pvy_xyz(0, 1, 0), &floor));
    pvy_camera camera = pvy_default_camera();
    pvy_set_viewport(&camera, 431, 397);
    pvy_look_at(&camera, pvy_xyz(9, 5, 23), pvy_xyz(3, 0, 0), pvy_xyz(0, 1, 0));
    picture images[3];
    for (int i = 0; i < 3; i++) {
        struct ground_shadow *shadow = cast_shadow(&model.drawn, &floor, 1 + 2 * i, NULL);
        render_settings settings = {.look = {.outlines = EFFECT_ON, .shadow = shadow},
                                    .threads = 1 + 2 * i,
                                    .portable = i == 0};
        images[i] = draw_with(&model, &camera, settings);
        assert_memory_equal(images[i].pixels, images[0].pixels, sizeof(rgba8) * 431 * 397);
        free(shadow);
    }
    for (int i = 0; i < 3; i++) {
        free(images[i].pixels);
    }
    model_free(&model);
}

RUN_TESTS(CASE(the_reference_pictures_still_hold), CASE(white_shows_on_white_and_black_on_black),
          CASE(exposure_is_in_stops_and_unlit_colors_are_exact),
          CASE(threads_and_vector_code_change_no_byte_of_any_effect))
