// OBJ's material libraries, and how side files are found.
#include "support/lights.h"
#include "support/programs.h"
#include "support/testing.h"

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define FACE CORNERS "usemtl my paint\nf 1 2 3\n"

static struct material material_of(const char *statements) {
    char text[512];
    snprintf(text, sizeof text, "\xef\xbb\xbfnewmtl  my paint \r\n%s\r\nnewmtl other\nKd 0 0 0\n",
             statements);
    write_text("a.mtl", text);
    struct model model = load_text("a.obj", "mtllib a.mtl\n" FACE);
    struct material material =
        model.scene.asset.materials
            .items[model.scene.asset.meshes.items[0].submeshes.items[0].material];
    assert_int_equal(model.scene.asset.warnings.count, 0);
    model_free(&model);
    return material;
}

TEST(a_library_gives_colors_and_opacity) {
    assert_color(encode_color(material_of("Kd 1 0.2 0").factors.base), (rgba8){255, 51, 0, 255}, 0);
    assert_color(encode_color(material_of("kd 0,2").factors.base), (rgba8){51, 51, 51, 255}, 0);
    assert_near(material_of("d 0.75\nTr 0.5").factors.base[3], 0.75, 0);
    assert_near(material_of("Tr 0.5\nd 0.75").factors.base[3], 0.75, 0);
    assert_near(material_of("Tr 0.25").factors.base[3], 0.75, 0);
    assert_int_equal(material_of("Tr 1").alpha, ALPHA_OPAQUE);
    assert_true(material_of("Ns 500").factors.roughness < 0.3 &&
                material_of("Ns 500\nKs 0 0 0").factors.roughness == 1);
}

TEST(a_library_gives_physically_based_maps_and_layers) {
    write_texel("normals.png", (rgba8){128, 128, 255, 255});
    write_texel("gray.png", (rgba8){128, 128, 128, 255});
    struct material material =
        material_of("Pc 0.5\nPcr 0.25\nPs 1\nPr 0.1\nmap_Pr gray.png\nmap_Pm gray.png\nmap_Bump "
                    "-bm 0.5 normals.png");
    assert_int_equal(material.texture_bits,
                     1 << ROUGHNESS_TEXTURE | 1 << METALNESS_TEXTURE | 1 << NORMAL_TEXTURE);
    const surface_parameters *factors = &material.factors;
    assert_true(factors->clearcoat == 0.5 && factors->clearcoat_roughness == 0.25 &&
                factors->sheen_color[2] == 1);
    assert_true(factors->roughness == 1 && factors->metalness == 1 && factors->normal_scale == 0.5);
}

static rgba8 drawn_color(const char *model) {
    write_text("b.obj", model);
    run_pivotry(0, "render b.obj --unlit --view front --ortho --size 32 -o b.png");
    picture image = load_png("b.png");
    rgba8 color = pixel_at(&image, 10, 22);
    free(image.pixels);
    return color;
}

TEST(an_opacity_map_gives_its_channel) {
    write_texel("opaque.png", (rgba8){0, 200, 100, 255});
    write_texel("faint.png", (rgba8){0, 200, 100, 60});
    static const struct {
        const char *statements;
        int alpha;
    } maps[] = {{"map_d opaque.png", 151}, // By Rec. 709's weights.
                {"map_d faint.png", 60},
                {"map_d -imfchan l faint.png", 151},
                {"map_d -imfchan m opaque.png", 255},
                {"map_d -imfchan b opaque.png", 100},
                {"map_Kd faint.png\nmap_d faint.png", 60},
                {"map_Kd opaque.png\nmap_d -imfchan g opaque.png", 200}};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        material_of(maps[i].statements);
        assert_near(drawn_color("mtllib a.mtl\n" FACE).a, maps[i].alpha, 2);
    }
}

TEST(the_material_is_found_that_the_model_must_have_meant) {
    const rgba8 red = {255, 0, 0, 255};
    const rgba8 green = {0, 255, 0, 255};
    write_text("red.mtl", "newmtl my paint\nKd 1 0 0\n");
    write_text("b.mtl", "newmtl my paint\nKd 0 1 0\nnewmtl other\n");
    assert_color(drawn_color("mtllib red.mtl b.mtl\n" FACE), red, 0);
    assert_color(drawn_color("mtllib b.mtl\nmtllib red.mtl\n" FACE), green, 0);
    assert_color(drawn_color("mtllib old name.mtl\n" FACE), green, 0);
    assert_color(drawn_color("mtllib red.mtl\n" CORNERS "f 1 2 3\n"), red, 0);
    assert_color(drawn_color("mtllib b.mtl\n" CORNERS "f 1 2 3\n"), PLAIN_COLOR, 0);
    write_text("b.obj", "mtllib red.mtl\nusemtl (null)\nusemtl lost\n" FACE);
    assert_string_equal(run_pivotry(0, "info b.obj")->err,
                        "pivotry: b.obj: warning: material lost: is in no library\n");
}

TEST(a_texture_is_found_however_its_name_was_written) {
    run_shell("mkdir -p 'My Maps' && cp '" TEST_FILES
              "/quarters.png' 'My Maps/old wood.png' && cp '" TEST_FILES
              "/quarters.jpg' beside.jpg && cp beside.jpg 'Ärger #1.jpg'");
    const char *statements[] = {"map_Kd My Maps/old wood.png",
                                "Kd 0 0 0\nmap_Kd -s 2 2 -bm 1 -clamp on .\\my maps\\OLD WOOD.PNG",
                                "map_Kd \"My Maps/../Beside.jpg\"",
                                "map_Kd C:\\Users\\someone\\beside.jpg",
                                "map_Kd /home/someone/beside.jpg",
                                "map_Kd ../textures/beside.jpg",
                                "map_Kd beside.jpg # diffuse",
                                "map_Kd -s 2 \\\n 2 beside.jpg",
                                "map_Kd My\\ Maps/old\\ wood.png",
                                "map_Kd ärger #1.jpg"};
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        struct material material = material_of(statements[i]);
        assert_true(has_texture(&material, BASE_TEXTURE));
        assert_color(encode_color(material.factors.base), (rgba8){255, 255, 255, 255}, 0);
    }
}

TEST(a_library_is_found_however_its_name_was_written) {
    write_text("two words.mtl", "newmtl my paint\nKd 1 0 0\n");
    const char *models[] = {"mtllib two words.mtl\n" FACE, "mtllib gone.mtl two\\ words.mtl\n" FACE,
                            FACE "mtllib .\\Two Words.MTL"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        struct model model = load_text("a.obj", models[i]);
        assert_false(model.scene.asset.materials.items[1].plain);
        assert_int_equal(model.scene.asset.warnings.count, i == 1);
        model_free(&model);
    }
}

TEST(a_library_in_a_folder_finds_a_texture_beside_the_model) {
    run_shell("mkdir inner && cp '" TEST_FILES "/quarters.png' outer.png");
    write_text("inner/b.mtl", "newmtl my paint\nmap_Kd C:\\work\\outer.png\n");
    struct model model = load_text("a.obj", "v 0 0 0 # from C:\\work\\\nmtllib inner/b.mtl\n" FACE);
    assert_int_equal(model.scene.asset.images.count, 1);
    model_free(&model);
}

static void assert_texture_warning(const char *name, const char *options, const char *cause) {
    const outcome *result = run_shell("printf 'newmtl my paint\\nmap_Kd %%s\\n' \"%s\" >a.mtl; "
                                      "\"$pivotry\" render a.obj -o a.png %s",
                                      name, options);
    assert_int_equal(result->status, 0);
    assert_contains(result->err, "warning: ");
    assert_contains(result->err, cause);
}

TEST(what_may_not_be_read_is_a_warning) {
    write_text("a.obj", "mtllib a.mtl\n" FACE);
    run_shell("mkfifo pipe.png; mkdir away; cp '" TEST_FILES
              "/quarters.png' away/real.png; head -c 60 away/real.png >cut.png");
    assert_texture_warning("pipe.png", "", "not a regular file");
    assert_texture_warning("$PWD/away/real.png", "", "is missing");
    assert_texture_warning("https://example.invalid/a.png", "", "is a URL");
    assert_texture_warning("a.obj", "", "not a PNG, JPEG, WebP, TGA or BMP");
    write_texel("gray.png", (rgba8){128, 128, 128, 255});
    assert_texture_warning("gray.png\nbump gray.png", "", "is a height map");
    assert_texture_warning("gray.png\nmap_Ks gray.png", "", "map_Ks textures are not drawn");
    assert_texture_warning("cut.png", "", "damaged PNG");
    assert_texture_warning("away/real.png", "--no-external-files",
                           "a.mtl: is not read, because of --no-external-files");

    failure why = {0};
    picture wide = {MOST_IMAGE_SIDE + 1, 1, calloc(MOST_IMAGE_SIDE + 1, sizeof(rgba8))};
    assert_true(write_picture(&wide, PICTURE_PNG, "wide.png", &why));
    free(wide.pixels);
    assert_texture_warning("wide.png", "", "the limit is 16384");
}

RUN_TESTS(CASE(an_opacity_map_gives_its_channel),
          CASE(the_material_is_found_that_the_model_must_have_meant),
          CASE(a_library_gives_physically_based_maps_and_layers),
          CASE(a_library_in_a_folder_finds_a_texture_beside_the_model),
          CASE(a_library_gives_colors_and_opacity),
          CASE(a_texture_is_found_however_its_name_was_written),
          CASE(a_library_is_found_however_its_name_was_written),
          CASE(what_may_not_be_read_is_a_warning))
