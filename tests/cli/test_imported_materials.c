// The colours, textures and opacity of the formats that Assimp reads.
#include "support/imported.h"
#include "support/programs.h"
#include "support/squares.h"
#include "support/testing.h"

static const rgba8 red = {200, 0, 0, 255}, green = {0, 200, 0, 255}, blue = {0, 0, 200, 255};
static const rgba8 black = {0, 0, 0, 255}, gray = {153, 153, 153, 255}, clear = {0, 0, 0, 0};

#define RED_DIFFUSE COLLADA_COLOR("diffuse", "0.784 0 0 1")
#define FBX_RED FBX_VECTOR("DiffuseColor", "0.784,0,0")
#define FOUR_TIMES(rgba) rgba "," rgba "," rgba "," rgba
#define IN_GREEN " --unlit --color '#00c800'"

static void write_base(void) {
    write_quarters("base.png", (rgba8[]){red, green, blue, black});
}

// The left half is clear and the top half white.
static void write_mask(void) {
    write_quarters("mask.png", (rgba8[]){{255, 255, 255, 0}, {255, 255, 255, 255}, clear, black});
}

#define TRANSPARENT(mode)                                                                          \
    "<lambert>" RED_DIFFUSE "<transparent opaque='" mode "'><texture texture='mask' "              \
    "texcoord='UV'/></transparent></lambert>"

TEST(collada_opacity_maps_follow_their_mode) {
    write_mask();
    write_collada_square("a.dae", "paint", TRANSPARENT("A_ONE"));
    assert_string_equal(assert_quarters("a.dae --unlit", (rgba8[]){clear, red, clear, red}), "");
    write_collada_square("a.dae", "paint", TRANSPARENT("A_ZERO"));
    assert_quarters("a.dae --unlit", (rgba8[]){red, clear, red, clear});
    write_collada_square("a.dae", "paint", TRANSPARENT("RGB_ZERO"));
    assert_quarters("a.dae --unlit", (rgba8[]){clear, clear, red, red});
    write_collada_square("a.dae", "paint", TRANSPARENT("RGB_ONE"));
    assert_quarters("a.dae --unlit", (rgba8[]){red, red, clear, clear});
}

TEST(the_base_texture_as_an_opacity_map_is_a_cutout) {
    const rgba8 colors[] = {clear, green, blue, black};
    write_quarters("base.png", colors);
    write_collada_square(
        "a.dae", "paint",
        "<lambert>" COLLADA_MAP(
            "diffuse", "base") "<transparent opaque='RGB_ZERO'>"
                               "<texture texture='base' texcoord='UV'/></transparent></lambert>");
    assert_quarters("a.dae --unlit", colors);
    write_collada_square("a.dae", "paint",
                         "<lambert>" COLLADA_MAP("diffuse", "base")
                             COLLADA_MAP("transparent", "base") "</lambert>");
    assert_quarters("a.dae --unlit", colors);
}

TEST(an_fbx_opacity_map_goes_by_its_alpha_or_else_its_luminance) {
    write_mask();
    write_fbx_square("a.fbx", (fbx_square){.material = FBX_RED, .mask_use = "TransparentColor"});
    assert_quarters("a.fbx --unlit", (rgba8[]){clear, red, clear, red});
    const rgba8 white = {255, 255, 255, 255};
    write_quarters("mask.png", (rgba8[]){white, white, black, black});
    assert_quarters("a.fbx --unlit", (rgba8[]){red, red, clear, clear});
}

#define X_SQUARE(materials)                                                                        \
    "xof 0303txt 0032\nMesh {\n4;0;0;0;,1;0;0;,1;1;0;,0;1;0;;\n1;4;0,1,2,3;;\n" materials "}\n"

TEST(an_x_color_has_an_alpha) {
    write_text("a.x", X_SQUARE("MeshMaterialList {\n1;1;0;;\nMaterial glass {\n"
                               "0.784;0;0;0.5;;\n0;\n0;0;0;;\n0;0;0;;\n}\n}\n"));
    assert_square("a.x --unlit", (rgba8){200, 0, 0, 128});
}

TEST(a_material_that_is_named_like_a_default_keeps_its_color) {
    write_collada_square("a.dae", "defaultMaterial", "<phong>" RED_DIFFUSE "</phong>");
    assert_square("a.dae" IN_GREEN, red);
    write_collada_square("a.dae", "DefaultMaterial",
                         "<phong>" COLLADA_COLOR("diffuse", "0 0 0 1") "</phong>");
    assert_square("a.dae" IN_GREEN, black);
    write_collada_square("a.dae", "paint",
                         "<phong>" COLLADA_COLOR("diffuse", "0.6 0.6 0.6 1") "</phong>");
    assert_square("a.dae" IN_GREEN, gray);
}

#define DXF_SQUARE(color, more)                                                                    \
    "0\nSECTION\n2\nENTITIES\n0\n3DFACE\n" color "10\n0\n20\n0\n30\n0\n11\n1\n21\n0\n31\n0\n"      \
    "12\n1\n22\n0\n32\n1\n13\n0\n23\n0\n33\n1\n" more "0\nENDSEC\n0\nEOF\n"

TEST(an_uncolored_model_takes_the_users_color) {
    write_amf_square("a.amf", "", "", "");
    assert_square("a.amf --unlit", PLAIN_COLOR);
    assert_square("a.amf" IN_GREEN, green);
    write_fbx_square("a.fbx", (fbx_square){0});
    assert_square("a.fbx" IN_GREEN, green);
    write_text("a.x", X_SQUARE(""));
    assert_square("a.x" IN_GREEN, green);
    write_text("a.dxf", DXF_SQUARE("", ""));
    assert_string_equal(assert_square("a.dxf" IN_GREEN, green), "");
    write_text("a.dxf", DXF_SQUARE("62\n256\n", ""));
    assert_square("a.dxf" IN_GREEN, green);
    write_text("a.dxf", DXF_SQUARE("62\n1\n", ""));
    assert_square("a.dxf" IN_GREEN, (rgba8){255, 0, 0, 255});
}

TEST(so_does_one_whose_only_color_is_a_missing_texture) {
    remove("base.png");
    write_fbx_square("a.fbx", (fbx_square){.material = "", .base_map = ""});
    assert_contains(assert_square("a.fbx" IN_GREEN, green), "base.png: is missing");
    write_collada_square("a.dae", "paint", "<phong>" COLLADA_MAP("diffuse", "base") "</phong>");
    assert_square("a.dae" IN_GREEN, green);
    write_base();
    assert_quarters("a.fbx" IN_GREEN, (rgba8[]){red, green, blue, black});
}

TEST(so_do_the_uncolored_faces_among_others) {
    write_amf_square("a.amf", "", "", "<color><r>0</r><g>0</g><b>0</b></color>");
    assert_quarters("a.amf" IN_GREEN, (rgba8[]){black, green, black, green});
}

static const char *assert_painted(const char *material, const char *colors, rgba8 wanted) {
    write_fbx_square("a.fbx", (fbx_square){.material = material, .vertex_colors = colors});
    return assert_square("a.fbx" IN_GREEN, wanted);
}

TEST(vertex_colors_that_nobody_painted_leave_the_material) {
    assert_painted(FBX_RED, FOUR_TIMES("1,1,1,1"), red);
    assert_painted(FBX_RED, FOUR_TIMES("0,0,0,1"), red);
    assert_painted(NULL, FOUR_TIMES("1,1,1,1"), green);
    assert_painted(NULL, FOUR_TIMES("0,0,0,1"), black);
    assert_painted(FBX_RED, FOUR_TIMES("0.5,0.5,0.5,1"), (rgba8){100, 0, 0, 255});
    assert_string_equal(assert_painted(FBX_RED, FOUR_TIMES("0,0,0.784,0"), blue), "");
    assert_contains(assert_painted(FBX_RED, FOUR_TIMES("0,0,0.784,0.5"), blue),
                    "the alpha of vertex colours is not drawn");
}

TEST(constant_shading_is_unlit_and_has_no_diffuse_term) {
    write_collada_square("a.dae", "paint",
                         "<constant>" COLLADA_COLOR("emission", "0.784 0 0 1") "</constant>");
    assert_square("a.dae", red);
    write_base();
    write_collada_square("a.dae", "paint",
                         "<constant>" COLLADA_MAP("emission", "base") "</constant>");
    assert_quarters("a.dae", (rgba8[]){red, green, blue, black});
    write_collada_square("a.dae", "paint", "<constant>" RED_DIFFUSE "</constant>");
    assert_square("a.dae", red);
}

static void assert_fbx_map(const char *properties, const rgba8 wanted[4]) {
    write_fbx_square("a.fbx", (fbx_square){.material = FBX_RED, .base_map = properties});
    assert_quarters("a.fbx --unlit", wanted);
}

TEST(an_fbx_texture_is_scaled_and_turned_about_zero) {
    write_base();
    assert_fbx_map(FBX_VECTOR("Scaling", "2,2,1"), (rgba8[]){red, black, red, black});
    assert_fbx_map(FBX_VECTOR("Scaling", ".5,.5,1") FBX_VECTOR("Translation", ".5,.5,0"),
                   (rgba8[]){green, green, green, green});
    assert_fbx_map(FBX_VECTOR("Rotation", "0,0,90"), (rgba8[]){blue, red, black, green});
}

#define X3D_SQUARE(appearance)                                                                     \
    "<X3D><Scene><Shape><Appearance>" appearance "</Appearance><IndexedFaceSet "                   \
    "coordIndex='0 1 2 3 -1'><Coordinate point='0 0 0 1 0 0 1 1 0 0 1 0'/><TextureCoordinate "     \
    "point='0 0 1 0 1 1 0 1'/></IndexedFaceSet></Shape></Scene></X3D>"

TEST(other_formats_repeat_a_texture_from_zero_too) {
    const rgba8 twice[] = {red, black, red, black};
    write_base();
    write_collada_square("a.dae", "paint",
                         "<lambert><diffuse><texture texture='base' texcoord='CHANNEL1'><extra>"
                         "<technique profile='MAYA'><repeatU>2</repeatU><repeatV>2</repeatV>"
                         "</technique></extra></texture></diffuse></lambert>");
    assert_quarters("a.dae --unlit", twice);
    write_text("a.x3d", X3D_SQUARE("<ImageTexture url='\"base.png\" \"other.png\"'/>"
                                   "<TextureTransform scale='2 2'/>"));
    assert_quarters("a.x3d --unlit", twice);
    write_text("a.ac", "AC3Db\nMATERIAL \"a\" rgb 1 1 1 amb 0 0 0 emis 0 0 0 spec 0 0 0 shi 0 "
                       "trans 0\nOBJECT poly\ntexture \"base.png\"\ntexrep 2 2\nnumvert 4\n"
                       "0 0 0\n1 0 0\n1 1 0\n0 1 0\nnumsurf 1\nSURF 0x0\nmat 0\nrefs 4\n"
                       "0 0 0\n1 1 0\n2 1 1\n3 0 1\nkids 0\n");
    assert_quarters("a.ac --unlit", twice);
}

#define AMF_CHANNEL(id, base64)                                                                    \
    "<texture id='" id "' width='2' height='2' depth='1' type='grayscale'>" base64 "</texture>"

// Its texels are all (200, 0, 0).
TEST(an_uncompressed_embedded_texture_is_drawn) {
    write_amf_square("a.amf", "",
                     AMF_CHANNEL("1", "yMjIyA==") AMF_CHANNEL("2", "AAAAAA==")
                         AMF_CHANNEL("3", "AAAAAA=="),
                     "<texmap rtexid='1' gtexid='2' btexid='3'><utex1>0</utex1><utex2>1</utex2>"
                     "<utex3>0</utex3><vtex1>0</vtex1><vtex2>1</vtex2><vtex3>1</vtex3></texmap>");
    assert_quarters("a.amf" IN_GREEN, (rgba8[]){red, green, red, green});
}

// One frame of two triangles that face the front, and no skins.
static void write_md2_square(const char *path) {
    const struct {
        int32_t header[17];
        int16_t uvs[4][2], triangles[2][6];
        float scale[3], shift[3];
        char name[16];
        uint8_t vertices[4][4];
    } file = {{0x32504449, 8, 32, 32, 56, 0, 4, 4, 2, 0, 1, 68, 68, 84, 108, 164, 164},
              {{0, 32}, {32, 32}, {32, 0}, {0, 0}},
              {{0, 1, 2, 0, 1, 2}, {0, 2, 3, 0, 2, 3}},
              {1, 1, 1},
              {0, 0, 0},
              "stand",
              {{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}}};
    char padded[sizeof file + 16] = {0}; // Assimp wants room after the last vertex.
    write_bytes(path, memcpy(padded, &file, sizeof file), sizeof padded);
}

TEST(an_md2_model_with_no_skin_takes_the_picture_of_its_name) {
    write_base();
    write_md2_square("base.md2");
    assert_quarters("base.md2 --unlit", (rgba8[]){red, green, blue, black});
    write_md2_square("other.md2");
    assert_string_equal(assert_square("other.md2" IN_GREEN, green), "");
}

TEST(what_is_not_drawn_is_a_warning) {
    write_fbx_square("a.fbx", (fbx_square){.material = FBX_RED, .mask_use = "SpecularColor"});
    assert_contains(assert_square("a.fbx --unlit", red), "warning: specular maps are not drawn");
    write_fbx("a.fbx",
              FBX_MODEL(2, "part", "") "Geometry: 3, \"Geometry::\", \"NurbsSurface\" {\n}\n",
              FBX_PLACE(2, 0));
    assert_contains(run_pivotry(0, "render a.fbx -o a.png")->err, "NURBS surfaces are not drawn");
    write_text("a.dxf", DXF_SQUARE("8\nTEXT\n", "0\nCIRCLE\n40\n1\n"));
    assert_string_equal(assert_square("a.dxf" IN_GREEN, green),
                        "pivotry: a.dxf: warning: CIRCLE entities are not drawn\n");
    write_text("a.x", X_SQUARE("MeshMaterialList {\n1;1;0;;\nMaterial paint {\n0.784;0;0;1;;\n0;\n"
                               "0;0;0;;\n0;0;0;;\nTextureFilename {\"base.png\";}\n}\n}\n"));
    assert_contains(assert_square("a.x --unlit", red), "its mesh has no coordinates");
}

RUN_TESTS(CASE(collada_opacity_maps_follow_their_mode),
          CASE(the_base_texture_as_an_opacity_map_is_a_cutout),
          CASE(an_fbx_opacity_map_goes_by_its_alpha_or_else_its_luminance),
          CASE(an_x_color_has_an_alpha),
          CASE(a_material_that_is_named_like_a_default_keeps_its_color),
          CASE(an_uncolored_model_takes_the_users_color),
          CASE(so_does_one_whose_only_color_is_a_missing_texture),
          CASE(so_do_the_uncolored_faces_among_others),
          CASE(vertex_colors_that_nobody_painted_leave_the_material),
          CASE(constant_shading_is_unlit_and_has_no_diffuse_term),
          CASE(an_fbx_texture_is_scaled_and_turned_about_zero),
          CASE(other_formats_repeat_a_texture_from_zero_too),
          CASE(an_uncompressed_embedded_texture_is_drawn),
          CASE(an_md2_model_with_no_skin_takes_the_picture_of_its_name),
          CASE(what_is_not_drawn_is_a_warning))
