// --variant and --environment.
#include "image/radiance.h"
#include "support/gltf.h"
#include "support/lights.h"
#include "support/programs.h"
#include "support/testing.h"

#include <jansson.h>

// Of the two squares, side by side.
static void assert_colors(const char *arguments, rgba8 left, rgba8 right) {
    const outcome *result =
        run_shell("\"$pivotry\" render %s --view front --ortho --size 40x20 --no-outlines -o a.png",
                  arguments);
    REQUIRE(result->status == 0, "%s", result->err);
    picture image = load_png("a.png");
    assert_color(pixel_at(&image, 10, 10), left, 0);
    assert_color(pixel_at(&image, 30, 10), right, 0);
    free(image.pixels);
}

static const rgba8 red = {255, 0, 0, 255};
static const rgba8 green = {0, 255, 0, 255};
static const rgba8 blue = {0, 0, 255, 255};

TEST(a_variant_changes_only_the_primitives_that_it_maps) {
    write_variant_gltf();
    assert_colors("model.gltf", red, red);
    assert_colors("model.gltf --variant Sea", blue, red);
    assert_colors("model.gltf --variant 'Sea and grass'", blue, green);
    assert_contains(run_pivotry(1, "render model.gltf -o a.png --variant sae")->err,
                    "has no variant \"sae\"; did you mean \"Sea\"?");
    assert_contains(run_pivotry(1, "fit '" TEST_FILES "/text.stl' --variant Sea")->err,
                    "has no variants");
    assert_contains(run_pivotry(0, "info model.gltf")->out, "variant            Sea and grass\n");
}

TEST(a_variants_textures_are_read_only_when_one_is_asked_for) {
    write_variant_gltf();
    remove("green.png");
    assert_string_equal(run_pivotry(0, "render model.gltf -o a.png")->err, "");
    assert_contains(run_pivotry(0, "render model.gltf -o a.png --variant 'Sea and grass'")->err,
                    "green.png");
}

TEST(what_a_variant_makes_invisible_does_not_count) {
    write_variant_gltf();
    run_shell(
        "sed -i 's/\"pbrMetallicRoughness\": {\"baseColorFactor\": .0, 0, 1, 1/\"alphaMode\": "
        "\"BLEND\", \"pbrMetallicRoughness\": {\"baseColorFactor\": [0, 0, 1, 0/' model.gltf");
    assert_contains(run_pivotry(0, "info model.gltf --json")->out, "\"triangles\": 4");
    assert_contains(run_pivotry(0, "info model.gltf --json --variant Sea")->out,
                    "\"triangles\": 2");
}

TEST(a_variant_may_have_its_own_set_of_coordinates) {
    write_variant_gltf();
    run_shell("cp '" TEST_FILES "/quarters.png' green.png && sed -i 's/TEXCOORD_0/TEXCOORD_3/g; "
              "s/{\"index\": 0/&, \"texCoord\": 3/' model.gltf");
    run_pivotry(0, "render model.gltf --variant 'Sea and grass' --view front --ortho --size 80x40 "
                   "--margin 0 -o a.png");
    picture image = load_png("a.png");
    assert_color(pixel_at(&image, 70, 10), green, 0);
    free(image.pixels);
}

TEST(files_together_share_the_variants_of_one_name) {
    write_variant_gltf();
    run_shell("cp model.gltf again.gltf");
    assert_colors("--together model.gltf again.gltf --only again.gltf --variant 'Sea and grass'",
                  blue, green);
    json_t *info =
        json_loads(run_pivotry(0, "info --together model.gltf again.gltf --json")->out, 0, NULL);
    const char *names[2];
    assert_false(json_unpack(info, "{s[ss!]}", "variants", &names[0], &names[1]));
    assert_string_equal(names[0], "Sea");
    json_decref(info);
}

// Its +Y is the model's up. Under these lights a face's strongest channel names its axis.
TEST(an_environment_stands_upright_and_stays_put) {
    write_panorama("axes.hdr", axis_lights);
    write_text("top.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
    const char *const cameras[] = {"--view front", "--view 40,30", "--up z --view 0,60",
                                   "--up z --view 140,80"};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        assert_int_equal(run_shell("\"$pivotry\" render top.obj --environment axes.hdr --color "
                                   "'#c0c0c0' --size 32 %s -o a.png",
                                   cameras[i])
                             ->status,
                         0);
        picture image = load_png("a.png");
        assert_color(pixel_at(&image, 16, 16),
                     i < 2 ? (rgba8){136, 136, 188, 255} : (rgba8){136, 188, 136, 255}, 10);
        free(image.pixels);
    }
}

TEST(a_bad_environment_is_refused_by_name) {
    const char *const cases[][2] = {
        {"", "is not a Radiance HDR picture"},
        {"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\nabcd", "is not RGBE"},
        {"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 9000 +X 18000\n", "the limit is 16384x8192"},
        {"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8000 +X 16000\nabcd",
         "is a damaged HDR picture"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("bad.hdr", cases[i][0]);
        const char *message =
            run_pivotry(1, "render '" TEST_FILES "/text.stl' -o a.png --environment bad.hdr")->err;
        assert_contains(message, "pivotry: bad.hdr: ");
        assert_contains(message, cases[i][1]);
    }
    assert_contains(run_pivotry(2, "render a.stl -o a.png --exposure 99")->err, "from -20 to 20");
    assert_contains(run_pivotry(2, "render a.stl -o a.png --point-size 0")->err, "from 0.5 to 100");
}

TEST(an_environment_that_is_cut_at_any_byte_is_refused) {
    static const char *const paths[] = {TEST_FILES "/runs.hdr", "flat.hdr"};
    write_text("flat.hdr", "#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n-Y 6 +X 6\n");
    run_shell("head -c 144 /dev/zero | tr '\\0' '\\200' >> flat.hdr");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        size_t size = 0;
        char *bytes = read_bytes(paths[i], &size);
        radiance_picture image = {0};
        for (size_t length = 0; length < size; length++) {
            REQUIRE(!decode_radiance((span){bytes, bytes + length}, &image, &(failure){0}),
                    "%s at %zu", paths[i], length);
        }
        assert_true(decode_radiance((span){bytes, bytes + size}, &image, &(failure){0}));
        assert_near(image.texels[image.width * image.height - 1][1], 0.5, 0);
        free(image.texels);
        free(bytes);
    }
}

RUN_TESTS(CASE(what_a_variant_makes_invisible_does_not_count),
          CASE(a_variant_may_have_its_own_set_of_coordinates),
          CASE(a_variant_changes_only_the_primitives_that_it_maps),
          CASE(a_variants_textures_are_read_only_when_one_is_asked_for),
          CASE(files_together_share_the_variants_of_one_name),
          CASE(an_environment_stands_upright_and_stays_put),
          CASE(a_bad_environment_is_refused_by_name),
          CASE(an_environment_that_is_cut_at_any_byte_is_refused))
