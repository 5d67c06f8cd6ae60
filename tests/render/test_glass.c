// Transmission and volume. The unit square is the glass, and a larger one behind it has red and
// green halves above, and blue and white below.
#include "support/gltf.h"
#include "support/programs.h"
#include "support/testing.h"

#define GLASS(color, rough, volume)                                                                \
    "'pbrMetallicRoughness': {'metallicFactor': 0, 'roughnessFactor': " #rough                     \
    ", 'baseColorFactor': [" color ", 1]}, 'extensions': {'KHR_materials_specular': "              \
    "{'specularFactor': 0}, 'KHR_materials_transmission': {'transmissionFactor': 1}, "             \
    "'KHR_materials_volume': {" volume "}}"

enum { SIDE = 200 };

static picture drawn;

// The picture is 1 wide, about the glass's middle. The wall is 0.4 behind the glass.
static void draw_glass(const char *material, const char *node, const char *options) {
    char members[1024];
    run_shell("cp '" TEST_FILES "'/quarters.png .");
    snprintf(members, sizeof members,
             "'nodes': [{%s'mesh': 0}, {'name': 'wall', 'mesh': 1, 'translation': [-1.5, -1.5, "
             "-0.4], 'scale': [4, 4, 4]}], "
             "'images': [{'uri': 'quarters.png'}], 'samplers': [{'magFilter': 9728}], 'textures': "
             "[{'source': 0, 'sampler': 0}], "
             "'meshes': [" PAINTED(0) "," PAINTED(
                 1) "], 'materials': [{%s}, {'extensions': {'KHR_materials_unlit': {}}, "
                    "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]",
             node, material);
    write_gltf(members);
    assert_int_equal(
        run_shell("\"$pivotry\" render model.gltf -o a.png --size %d --no-outlines --camera "
                  "'{\"eye\": [0.5, 0.5, 5], "
                  "\"target\": [0.5, 0.5, 0], \"projection\": \"orthographic\", \"height\": 1}' %s",
                  SIDE, options)
            ->status,
        0);
    free(drawn.pixels);
    drawn = load_png("a.png");
}

// Before tone mapping, for a colour that is not grey and has no channel under 0.08.
static void assert_light(int x, int y, pvy_vec3 wanted) {
    linear_color found = decode_color(pixel_at(&drawn, x, y)) + 0.04F;
    assert_point(pvy_xyz(found[0], found[1], found[2]), wanted, 0.008);
}

TEST(thin_glass_tints_what_is_behind_it) {
    draw_glass(GLASS("0.2, 0.4, 0.6", 0, ""), "", "");
    assert_light(150, 150, pvy_xyz(0.2, 0.4, 0.6));
    assert_color(pixel_at(&drawn, 50, 50), (rgba8){124, 0, 0, 255}, 1);
}

// After the attenuation distance, the attenuation colour is left. The thickness is in the mesh's
// units.
TEST(a_volume_absorbs_by_beers_law) {
    const char *material = GLASS(
        "1, 1, 1", 0,
        "'thicknessFactor': 0.1, 'attenuationDistance': 0.1, 'attenuationColor': [0.3, 0.5, 0.7]");
    draw_glass(material, "", "");
    assert_light(150, 150, pvy_xyz(0.3, 0.5, 0.7));
    draw_glass(material, "'scale': [2, 2, 2], ", "");
    assert_light(150, 150, pvy_xyz(0.09, 0.25, 0.49));
}

// Where red gives way to green, along a row.
static double find_boundary(void) {
    int reds = 0;
    for (int x = 30; x < SIDE - 60; x++) {
        reds += pixel_at(&drawn, x, 50).r > pixel_at(&drawn, x, 50).g;
    }
    return (30.0 + reds) / SIDE;
}

// The glass is turned 30 degrees about Y. The ray then goes on as it came.
TEST(a_volume_bends_the_view_by_snells_law) {
    const char *turned = "'rotation': [0, 0.258819, 0, 0.965926], 'translation': [0, 0, 0.5], ";
    draw_glass(GLASS("1, 1, 1", 0, ""), turned, "");
    assert_near(find_boundary(), 0.5, 0.006);
    draw_glass(GLASS("1, 1, 1", 0, "'thicknessFactor': 0.5"), turned, "");
    assert_near(find_boundary(), 0.5 + 0.5 * sin(PVY_PI / 6 - asin(0.5 / 1.5)), 0.006);
}

TEST(rough_glass_blurs) {
    draw_glass(GLASS("1, 1, 1", 0, ""), "", "");
    assert_in_range(pixel_at(&drawn, 94, 20).g, 0, 40);
    draw_glass(GLASS("1, 1, 1", 0.7, ""), "", "");
    assert_in_range(pixel_at(&drawn, 94, 20).g, 100, 200);
}

TEST(with_nothing_behind_it_glass_is_see_through_and_keeps_its_color) {
    draw_glass(GLASS("0.5, 0.6, 1", 0, ""), "", "--hide wall");
    rgba8 clear = pixel_at(&drawn, 99, 99);
    assert_in_range(clear.a, 60, 200);
    assert_true(clear.b > clear.r + 60);
    linear_color over_white = decode_color(clear);
    over_white = over_white * over_white[3] + (1 - over_white[3]);
    over_white[3] = 1;
    draw_glass(GLASS("0.5, 0.6, 1", 0, ""), "", "--hide wall --background '#ffffff'");
    assert_color(pixel_at(&drawn, 99, 99), encode_color(over_white), 2);
    draw_glass(GLASS("1, 1, 1", 0, ""), "", "--hide wall --background '#ffffff'");
    assert_in_range(pixel_at(&drawn, 99, 99).g, 200, 245);
}

TEST(before_black_only_tinted_glass_glows) {
    draw_glass(GLASS("0.2, 0.2, 1", 0, ""), "", "--hide wall --background '#000000'");
    assert_in_range(pixel_at(&drawn, 99, 99).b, 60, 120);
    assert_int_equal(pixel_at(&drawn, 99, 99).r, 0);
    draw_glass(GLASS("1, 1, 1", 0, ""), "", "--hide wall --background '#000000'");
    assert_int_equal(pixel_at(&drawn, 99, 99).b, 0);
}

TEST(unlit_glass_is_still_see_through) {
    draw_glass(GLASS("0, 0, 1", 1, "'thicknessFactor': 1"), "", "--unlit");
    assert_color(pixel_at(&drawn, 97, 50), encode_color((linear_color){0.75F, 0, 0.25F, 1}), 1);
}

TEST(glass_casts_a_fainter_shadow) {
    double sums[2] = {0, 0};
    for (int metal = 0; metal < 2; metal++) {
        draw_glass(metal ? "" : GLASS("1, 1, 1", 0, ""),
                   "'scale': [0.4, 0.4, 1], 'translation': [0.3, 0.3, 0], ",
                   "--hide wall --up z --shadow");
        for (int y = 0; y < SIDE; y++) {
            sums[metal] += pixel_at(&drawn, 57, y).a;
        }
    }
    assert_true(sums[0] > 0.15 * sums[1] && sums[0] < 0.5 * sums[1]);
}

TEST(a_metal_transmits_nothing) {
    draw_glass("'extensions': {'KHR_materials_transmission': {'transmissionFactor': 1}}", "",
               "--hide wall");
    assert_int_equal(pixel_at(&drawn, 99, 99).a, 255);
}

RUN_TESTS(CASE(before_black_only_tinted_glass_glows), CASE(unlit_glass_is_still_see_through),
          CASE(glass_casts_a_fainter_shadow), CASE(thin_glass_tints_what_is_behind_it),
          CASE(a_volume_absorbs_by_beers_law), CASE(a_volume_bends_the_view_by_snells_law),
          CASE(rough_glass_blurs),
          CASE(with_nothing_behind_it_glass_is_see_through_and_keeps_its_color),
          CASE(a_metal_transmits_nothing))
