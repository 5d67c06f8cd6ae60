// PLY's textures, splats, wide integers and warnings.
#include "support/programs.h"
#include "support/testing.h"

#define ASCII "ply\nformat ascii 1.0\n"
#define TEXTURE "comment TextureFile quarters.png\n"
#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define RGB "property uchar red\nproperty uchar green\nproperty uchar blue\n"
#define SQUARE "element vertex 4\n" XYZ
#define CORNERS "end_header\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n"
#define FACES(count) "element face " #count "\nproperty list uchar int vertex_indices\n"
#define TEXCOORD "property list uchar float texcoord\n"
#define WHOLE_TEXTURE "4 0 1 2 3 8 0 0 1 0 1 1 0 1"

static const rgba8 red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, blue = {0, 0, 255, 255},
                   white = {255, 255, 255, 255};

static void copy_texture(const char *name) {
    assert_int_equal(run_shell("cp '" TEST_FILES "/quarters.png' '%s'", name)->status, 0);
}

// Draws a.ply, which must give no warning, and compares the middles of its quarters.
static void assert_quarters(rgba8 top_left, rgba8 top_right, rgba8 bottom_left,
                            rgba8 bottom_right) {
    assert_string_equal(run_pivotry(0, "render a.ply --view front --unlit --size 64 -o a.png")->err,
                        "");
    picture image = load_png("a.png");
    assert_color(pixel_at(&image, 14, 14), top_left, 3);
    assert_color(pixel_at(&image, 50, 18), top_right, 3);
    assert_color(pixel_at(&image, 14, 46), bottom_left, 3);
    assert_color(pixel_at(&image, 50, 50), bottom_right, 3);
    free(image.pixels);
}

static void assert_warns(const char *text, const char *warning) {
    struct model model = load_text("a.ply", text);
    assert_int_equal(model.scene.asset.warnings.count, warning ? 1 : 0);
    if (warning) {
        assert_contains(model.scene.asset.warnings.items[0], warning);
    }
    model_free(&model);
}

TEST(a_texture_lies_on_the_faces_coordinates) {
    copy_texture("a scan.png");
    write_text("a.ply", ASCII "comment TextureFile   a scan.png \n" SQUARE FACES(1)
                            TEXCOORD CORNERS WHOLE_TEXTURE "\n");
    assert_quarters(red, green, blue, white);
}

TEST(a_texture_lies_on_the_vertices_coordinates_and_replaces_their_colors) {
    const char *names[][2] = {{"s", "t"}, {"u", "v"}, {"texture_u", "texture_v"}};
    copy_texture("quarters.png");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char text[1024];
        snprintf(text, sizeof text,
                 ASCII TEXTURE SQUARE "property float %s\nproperty float %s\n" RGB FACES(
                     1) "end_header\n0 0 0 0 0 9 9 9\n1 0 0 1 0 9 9 9\n1 1 0 1 1 9 9 9\n0 1 0 0 1 "
                        "9 9 9\n"
                        "4 0 1 2 3\n",
                 names[i][0], names[i][1]);
        write_text("a.ply", text);
        assert_quarters(red, green, blue, white);
    }
}

TEST(binary_triangles_take_the_texture_too) {
    const float vertices[4][8] = {{0, 0, 0, 0, 0, 9, 9, 9},
                                  {1, 0, 0, 1, 0, 9, 9, 9},
                                  {1, 1, 0, 1, 1, 9, 9, 9},
                                  {0, 1, 0, 0, 1, 9, 9, 9}};
    const int32_t triangles[2][3] = {{0, 1, 2}, {0, 2, 3}};
    copy_texture("quarters.png");
    FILE *file = fopen("a.ply", "wb");
    fputs("ply\nformat binary_little_endian 1.0\n" TEXTURE SQUARE
          "property float s\nproperty float t\n"
          "property float red\nproperty float green\nproperty float blue\n" FACES(2) "end_header\n",
          file);
    fwrite(vertices, sizeof vertices, 1, file);
    for (size_t i = 0; i < 2; i++) {
        fputc(3, file);
        fwrite(triangles[i], sizeof triangles[i], 1, file);
    }
    fclose(file);
    assert_quarters(red, green, blue, white);
}

TEST(each_face_chooses_its_texture_or_keeps_its_color) {
    copy_texture("second.png");
    write_text(
        "a.ply",
        ASCII "comment TextureFile unused.png\ncomment TextureFile \"second.png\"\n" SQUARE FACES(2)
            TEXCOORD "property int texnumber\n" RGB CORNERS
                     "3 0 2 3 6 0 0 1 1 0 1 1 9 9 9\n3 0 1 2 6 0 0 1 0 1 1 -1 255 0 255\n");
    const rgba8 magenta = {255, 0, 255, 255};
    assert_quarters(red, magenta, blue, magenta);
}

TEST(without_its_texture_a_model_keeps_its_colors) {
    struct model model = load_text("a.ply", ASCII "comment TextureFile gone.png\n" SQUARE FACES(1)
                                                TEXCOORD RGB CORNERS WHOLE_TEXTURE " 0 255 0\n");
    const struct mesh *mesh = model.scene.asset.meshes.items;
    assert_contains(model.scene.asset.warnings.items[0], "texture gone.png");
    assert_color(mesh->colors.items[mesh_index(mesh, COLOR, 5)], green, 0);
    model_free(&model);
}

TEST(what_is_not_drawn_gets_a_warning) {
    copy_texture("quarters.png");
    assert_warns(ASCII TEXTURE SQUARE FACES(1) CORNERS "3 0 1 2\n",
                 "no face has texture coordinates");
    assert_warns(ASCII TEXTURE SQUARE FACES(1) TEXCOORD
                 "property int texnumber\n" CORNERS WHOLE_TEXTURE " 1\n",
                 "no \"comment TextureFile\" line names");
    assert_warns(ASCII SQUARE "element material 1\n" RGB CORNERS "1 2 3\n", "material elements");
    assert_warns(ASCII SQUARE "element cell 1\nproperty list uchar int vertex_indices\n" CORNERS
                              "4 0 1 2 3\n",
                 "cell elements");
    assert_warns(ASCII SQUARE "element camera 1\nproperty float focal\n" CORNERS "1\n", NULL);
#define WITH_ALPHA ASCII SQUARE FACES(1) RGB "property uchar alpha\n" CORNERS "3 0 1 2 9 9 9 "
    assert_warns(WITH_ALPHA "128\n", "alpha");
    assert_warns(WITH_ALPHA "255\n", NULL);
    assert_warns(WITH_ALPHA "0\n", NULL);
}

TEST(integers_may_have_64_bits) {
    FILE *file = fopen("a.ply", "wb");
    fputs("ply\nformat binary_big_endian 1.0\nelement vertex 1\nproperty int64 x\n"
          "property uint64 y\nproperty uchar z\nend_header\n",
          file);
    const uint8_t vertex[] = {255, 255, 255, 255, 255, 255, 255, 254, 0, 0, 0, 1, 0, 0, 0, 0, 7};
    fwrite(vertex, sizeof vertex, 1, file);
    fclose(file);
    struct model model = load_file("a.ply");
    assert_point(model.drawn.box.min, pvy_xyz(-2, 0x1p32, 7), 0);
    model_free(&model);
}

TEST(a_splat_takes_its_color_from_its_harmonics) {
    struct model model =
        load_text("a.ply", ASCII "element vertex 1\n" XYZ
                                 "property float f_dc_0\nproperty float f_dc_1\nproperty float "
                                 "f_dc_2\nend_header\n0 0 0 1 0 -9\n");
    assert_color(model.scene.asset.meshes.items->colors.items[0], (rgba8){199, 128, 0, 255}, 0);
    assert_point(model.scene.asset.up, pvy_xyz(0, 1, 0), 0);
    assert_contains(model.scene.asset.warnings.items[0], "drawn as points");
    model_free(&model);
}

TEST(compressed_splats_are_refused_by_name) {
    write_text("a.ply", ASCII "element chunk 1\nproperty float min_x\nelement vertex 1\n"
                              "property uint packed_position\nend_header\n0\n0\n");
    assert_refused("a.ply", "compressed Gaussian splats");
}

TEST(a_cloud_with_no_colors_is_given_none) {
    struct model model = load_text("a.ply", ASCII SQUARE CORNERS);
    assert_int_equal(model.scene.asset.meshes.items->colors.count, 0);
    assert_point(model.scene.asset.up, pvy_xyz(0, 1, 0), 0);
    model_free(&model);
}

TEST(textures_past_the_limit_are_refused) {
    run_shell("(echo ply; yes 'comment TextureFile a.png' | head -4097) >a.ply");
    assert_refused("a.ply", "limit of 4096 textures");
}

RUN_TESTS(CASE(a_texture_lies_on_the_faces_coordinates),
          CASE(a_texture_lies_on_the_vertices_coordinates_and_replaces_their_colors),
          CASE(binary_triangles_take_the_texture_too),
          CASE(each_face_chooses_its_texture_or_keeps_its_color),
          CASE(without_its_texture_a_model_keeps_its_colors),
          CASE(what_is_not_drawn_gets_a_warning), CASE(integers_may_have_64_bits),
          CASE(a_splat_takes_its_color_from_its_harmonics),
          CASE(compressed_splats_are_refused_by_name), CASE(a_cloud_with_no_colors_is_given_none),
          CASE(textures_past_the_limit_are_refused))
