#include "support/gltf.h"
#include "support/programs.h"
#include "support/testing.h"

#define UNLIT "'extensions': {'KHR_materials_unlit': {}}"
#define COLOR(rgba) "'pbrMetallicRoughness': {'baseColorFactor': [" rgba "]}"

static const rgba8 red = {255, 0, 0, 255};
static const rgba8 green = {0, 255, 0, 255};
static const rgba8 blue = {0, 0, 255, 255};
static const rgba8 white = {255, 255, 255, 255};

static picture drawn;

// The unit square fills a picture 64 pixels wide.
static void draw_gltf(const char *members, const char *view) {
    write_gltf(members);
    assert_int_equal(run_shell("\"$pivotry\" render model.gltf -o a.png --size 64 --ortho --margin "
                               "0 --no-outlines --view %s",
                               view)
                         ->status,
                     0);
    free(drawn.pixels);
    drawn = load_png("a.png");
}

static void draw_textured(const char *file, const char *sampler, const char *transform) {
    char members[1024];
    run_shell("cp '" TEST_FILES "'/quarters.* .");
    snprintf(members, sizeof members,
             "'nodes': [{'mesh': 0}], 'meshes': [" PAINTED(
                 0) "], 'images': [{'uri': '%s'}], 'samplers': [{%s}],"
                    "'textures': [{'source': 0, 'sampler': 0}], 'materials': [{" UNLIT
                    ", 'alphaMode': 'MASK', 'pbrMetallicRoughness':"
                    "{'baseColorTexture': {'index': 0, 'extensions': {'KHR_texture_transform': "
                    "{%s}}}}}]",
             file, sampler, transform);
    draw_gltf(members, "front");
}

TEST(each_kind_of_picture_lies_the_right_way_up) {
    const char *files[] = {"quarters.png", "quarters.jpg", "quarters.webp"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        draw_textured(files[i], "", "");
        assert_color(pixel_at(&drawn, 16, 16), red, 3);
        assert_color(pixel_at(&drawn, 48, 16), green, 3);
        assert_color(pixel_at(&drawn, 16, 48), blue, 3);
    }
}

TEST(wrap_modes_and_transforms_move_the_picture) {
    const char *samplers[] = {"", "'wrapS': 33071", "'wrapS': 33648"};
    const rgba8 wanted[3][2] = {{red, green}, {green, green}, {green, red}};
    for (size_t i = 0; i < COUNT_OF(samplers); i++) {
        draw_textured("quarters.png", samplers[i], "'scale': [2, 1]");
        assert_color(pixel_at(&drawn, 40, 16), wanted[i][0], 0);
        assert_color(pixel_at(&drawn, 56, 16), wanted[i][1], 0);
    }
    draw_textured("quarters.png", "", "'offset': [0.5, -0.5]");
    assert_color(pixel_at(&drawn, 16, 16), white, 0);
    draw_textured("quarters.png", "", "'rotation': 1.5707963");
    assert_color(pixel_at(&drawn, 16, 16), blue, 0);
}

// Each channel is full in half the picture, and half the light is 188 in sRGB.
TEST(far_off_a_texture_is_its_average_and_close_up_it_is_smooth_or_blocks) {
    draw_textured("quarters.png", "", "'scale': [777, 777]");
    for (int x = 0; x < 64; x++) {
        assert_color(pixel_at(&drawn, x, 9), (rgba8){188, 188, 188, 255}, 1);
    }
    draw_textured("quarters.png", "", "");
    assert_in_range(pixel_at(&drawn, 31, 16).g, 150, 180);
    draw_textured("quarters.png", "'magFilter': 9728", "");
    assert_color(pixel_at(&drawn, 31, 16), red, 0);
}

TEST(a_mask_cuts_holes) {
    failure why = {0};
    rgba8 texels[2] = {{255, 0, 0, 120}, {255, 0, 0, 136}};
    assert_true(write_picture(&(picture){2, 1, texels}, PICTURE_PNG, "mask.png", &why));
    draw_textured("mask.png", "", "");
    assert_color(pixel_at(&drawn, 16, 30), (rgba8){0}, 0);
    assert_color(pixel_at(&drawn, 48, 30), red, 0);
}

// The file lists the nearer square first. Two layers of alpha 0.5 transmit a quarter of the light.
TEST(blended_layers_are_laid_from_the_back) {
    const char *members =
        "'nodes': [{'mesh': 0, 'translation': [0, 0, 1]}, {'mesh': 1}], 'meshes': [" PAINTED(
            0) "," PAINTED(1) "],"
                              "'materials': [{" UNLIT
                              ", 'doubleSided': true, 'alphaMode': 'BLEND', " COLOR(
                                  "1, 0, 0, 0.5") "},"
                                                  "{" UNLIT ", 'doubleSided': true, 'alphaMode': "
                                                  "'BLEND', " COLOR("0, 1, 0, 0.5") "}]";
    draw_gltf(members, "front");
    for (int i = 0; i < 64; i++) { // Along the edge that the triangles share.
        assert_color(pixel_at(&drawn, i, 63 - i), (rgba8){213, 156, 0, 191}, 1);
    }
    draw_gltf(members, "back");
    assert_color(pixel_at(&drawn, 9, 9), (rgba8){156, 213, 0, 191}, 1);
}

TEST(a_one_sided_face_shows_from_its_front_even_when_mirrored) {
    const char *members = "'nodes': [{'mesh': 0, 'scale': [-1, 1, 1]}], 'meshes': [" PAINTED(
        0) "],"
           "'materials': [{'emissiveFactor': [0, 0, 1], " COLOR("0, 0, 0, 0.1") "}]";
    draw_gltf(members, "front --unlit");
    assert_color(pixel_at(&drawn, 9, 9), blue, 0);
    draw_gltf(members, "back");
    assert_color(pixel_at(&drawn, 9, 9), (rgba8){0}, 0);
}

TEST(an_opaque_materials_mipmaps_ignore_alpha) {
    rgba8 texels[2] = {{255, 0, 0, 0}, {0, 0, 255, 255}};
    assert_true(write_picture(&(picture){2, 1, texels}, PICTURE_PNG, "a.png", &(failure){0}));
    run_shell("mv a.png texels.png");
    draw_gltf("'nodes': [{'mesh': 0}], 'meshes': [" PAINTED(
                  0) "], 'images': [{'uri': 'texels.png'}], 'textures': [{'source': 0}], "
                     "'materials': [{" UNLIT
                     ", 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'extensions': "
                     "{'KHR_texture_transform': {'scale': [777, 777]}}}}}]",
              "front");
    assert_color(pixel_at(&drawn, 9, 9), (rgba8){188, 0, 188, 255}, 1);
}

// The positions serve as a set of coordinates that is upside down. Any two sets may be used at
// once.
TEST(each_texture_lies_on_its_own_set_of_coordinates) {
    run_shell("cp '" TEST_FILES "'/quarters.png .");
    for (int set = 1; set <= 5; set += 4) {
        char members[1024];
        snprintf(members, sizeof members,
                 "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': "
                 "0, 'TEXCOORD_0': 1, 'TEXCOORD_%d': 0}, 'indices': 2, 'material': 0}]}], "
                 "'images': [{'uri': 'quarters.png'}], 'textures': [{'source': 0}], 'materials': "
                 "[{'emissiveFactor': [1, 1, 1], 'emissiveTexture': {'index': 0, 'texCoord': %d}, "
                 "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]",
                 set, set);
        draw_gltf(members, "front --unlit");
        assert_color(pixel_at(&drawn, 16, 16), (rgba8){255, 0, 255, 255}, 0);
    }
}

TEST(lines_and_points_take_emission_and_textures) {
    run_shell("cp '" TEST_FILES "'/quarters.png .");
    for (int mode = 0; mode < 3; mode += 2) {
        char members[1024];
        snprintf(members, sizeof members,
                 "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': "
                 "0, 'TEXCOORD_0': 1}, 'mode': %d, 'material': 0}]}], 'images': [{'uri': "
                 "'quarters.png'}], 'samplers': [{'wrapS': 33071, 'wrapT': 33071}], 'textures': "
                 "[{'source': 0, 'sampler': 0}], 'materials': [{'emissiveFactor': [0, 1, 0], "
                 "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]",
                 mode);
        draw_gltf(members, "front --point-size 9");
        rgba8 top = pixel_at(&drawn, 0, 2);
        rgba8 bottom = pixel_at(&drawn, 0, 61);
        assert_color(top, (rgba8){255, 255, 0, top.a}, 0);
        assert_color(bottom, (rgba8){0, 255, 255, bottom.a}, 0);
    }
}

RUN_TESTS(CASE(an_opaque_materials_mipmaps_ignore_alpha),
          CASE(each_texture_lies_on_its_own_set_of_coordinates),
          CASE(lines_and_points_take_emission_and_textures),
          CASE(each_kind_of_picture_lies_the_right_way_up),
          CASE(wrap_modes_and_transforms_move_the_picture),
          CASE(far_off_a_texture_is_its_average_and_close_up_it_is_smooth_or_blocks),
          CASE(a_mask_cuts_holes), CASE(blended_layers_are_laid_from_the_back),
          CASE(a_one_sided_face_shows_from_its_front_even_when_mirrored))
