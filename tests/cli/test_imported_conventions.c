// The units, up axes, encodings and versions of the formats that Assimp reads.
#include "support/imported.h"
#include "support/info.h"
#include "support/programs.h"
#include "support/squares.h"
#include "support/testing.h"

#define FBX_INTEGER(name, value) "P: \"" name "\", \"int\", \"Integer\", \"\"," #value "\n"
#define FBX_AXES(up, sign, front, side)                                                            \
    FBX_INTEGER("UpAxis", up)                                                                      \
    FBX_INTEGER("UpAxisSign", sign) FBX_INTEGER("FrontAxis", front) FBX_INTEGER("CoordAxis", side)
#define FBX_UNIT(value) "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\"," #value "\n"

static void assert_fact(const char *path, const char *fact) {
    char command[64];
    snprintf(command, sizeof command, "info --json %s", path);
    assert_contains(run_pivotry(0, command)->out, fact);
}

TEST(fbx_keeps_its_numbers_and_says_what_they_mean) {
    static const char *const cases[][2] = {
        {FBX_AXES(0, 1, 2, 1), "\"up\": \"x\""}, {FBX_AXES(1, 1, 2, 0), "\"up\": \"y\""},
        {FBX_AXES(2, 1, 1, 0), "\"up\": \"z\""}, {FBX_AXES(2, -1, 1, 0), "\"up\": \"-z\""},
        {"", "\"unit\": \"centimeter\""},        {FBX_UNIT(0.1), "\"unit\": \"millimeter\""},
        {FBX_UNIT(2.54), "\"unit\": \"inch\""},  {FBX_UNIT(30.48), "\"unit\": \"foot\""},
        {FBX_UNIT(100), "\"unit\": \"meter\""},  {FBX_UNIT(10), "\"unit\": null"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_fbx_square("a.fbx", (fbx_square){.settings = cases[i][0]});
        assert_fact("a.fbx", cases[i][1]);
        assert_bounds("a.fbx", pvy_xyz(0, 0, 0), pvy_xyz(1, 1, 0));
    }
}

TEST(collada_comes_in_meters_with_y_up) {
    write_collada("a.dae", "<asset><unit meter='0.0254'/><up_axis>Z_UP</up_axis></asset>",
                  "<node>" COLLADA_TRIANGLE "</node>");
    assert_fact("a.dae", "\"unit\": \"meter\"");
    assert_fact("a.dae", "\"up\": \"y\"");
    assert_bounds("a.dae", pvy_xyz(0, 0, -0.0508), pvy_xyz(0.0254, 0.0762, 0));
}

TEST(amf_has_a_unit_by_which_it_joins_other_files) {
    write_amf_square("plain.amf", "version='1.1'", "", "");
    assert_fact("plain.amf", "\"unit\": \"millimeter\"");
    assert_fact("plain.amf", "\"up\": \"z\"");
    write_amf_square("feet.amf", "version=\"1.1\"\n  unit = \"feet\"", "", "");
    assert_fact("feet.amf", "\"unit\": \"foot\"");
    assert_bounds("--together plain.amf feet.amf", pvy_xyz(0, 0, 0), pvy_xyz(304.8, 0, 304.8));
}

TEST(smd_has_z_up) {
    write_text("a.smd",
               "version 1\nnodes\n0 \"root\" -1\nend\nskeleton\ntime 0\n0 0 0 0 0 0 0\nend\n"
               "triangles\nskin.bmp\n0 1 0 0 0 0 1 0 0\n0 0 2 0 0 0 1 0 0\n"
               "0 0 0 3 0 0 1 0 0\nend\n");
    assert_fact("a.smd", "\"up\": \"z\"");
    assert_bounds("a.smd", pvy_xyz(0, 0, 0), pvy_xyz(1, 2, 3));
}

// iconv writes a byte-order mark only if the name has no byte order.
TEST(xml_is_read_in_utf_16_and_utf_32_under_any_name) {
    static const char *const encodings[] = {"UTF-16", "UTF-16BE", "UTF-16LE", "UTF-32"};
    write_collada("a.dae", "",
                  "<node name='R\xc3\xa4"
                  "der'>" COLLADA_TRIANGLE "</node>");
    write_amf_square("a.amf", "unit='inch'", "", "");
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        run_shell("iconv -f UTF-8 -t %s a.dae >wide.dae; iconv -f UTF-8 -t %s a.amf >wide.xml",
                  encodings[i], encodings[i]);
        assert_parts("wide.dae", "R\xc3\xa4"
                                 "der");
        assert_fact("wide.xml", "\"unit\": \"inch\"");
    }
}

TEST(fbx_from_before_2011_is_refused_by_name) {
    write_text("text.fbx",
               "; FBX 6.1.0 project file\nFBXHeaderExtension: {\nFBXVersion: 6100\n}\n");
    assert_contains(run_pivotry(1, "info text.fbx")->err, "is FBX 6.1, from before 2011: save it");
    static const char binary[32] = "Kaydara FBX Binary  \0\x1a\0\x58\x1b";
    write_bytes("binary.fbx", binary, sizeof binary);
    assert_contains(run_pivotry(1, "info binary.fbx")->err, "is FBX 7.0, from before 2011");
}

// The buffer holds the triangle of support/imported.h.
#define GLTF_1(buffer, uri)                                                                        \
    "{'extras': {'nodes': []}, 'accessors': {'p': {'bufferView': 'v', 'byteOffset': 0, "           \
    "'componentType': 5126, 'count': 3, 'type': 'VEC3'}}, 'bufferViews': {'v': {'buffer': "        \
    "'" buffer "', 'byteOffset': 0, 'byteLength': 36}}, 'buffers': {'" buffer "': {'byteLength': " \
    "36, 'uri': '" uri "'}}, 'meshes': {'m': {'primitives': [{'attributes': {'POSITION': 'p'}, "   \
    "'mode': 4}]}}, 'nodes': {'n': {'meshes': ['m']}}, 'scenes': {'s': {'nodes': ['n']}}, "        \
    "'scene': 's', 'extensionsUsed': ['KHR_binary_glTF'], 'asset': {'version': '1.0'}}"

static void write_glb_1(const char *path, const float positions[9]) {
    write_json(path, (char[]){GLTF_1("binary_glTF", "data:,")});
    size_t size = 0;
    char *json = read_bytes(path, &size);
    uint32_t padded = (uint32_t)(size + 3) / 4 * 4;
    const uint32_t header[] = {0x46546c67, 1, 20 + padded + 36, padded, 0};
    FILE *file = fopen(path, "wb");
    REQUIRE(file, "cannot write %s", path);
    fwrite(header, sizeof header, 1, file);
    fprintf(file, "%-*s", (int)padded, json);
    fwrite(positions, sizeof(float), 9, file);
    fclose(file);
    free(json);
}

TEST(gltf_1_is_read_with_a_warning) {
    const float positions[] = {1, 0, 0, 0, 2, 0, 0, 0, 3};
    write_bytes("a.bin", positions, sizeof positions);
    write_json("a.gltf", (char[]){GLTF_1("b", "a.bin")});
    write_glb_1("a.glb", positions);
    const char *const paths[] = {"a.gltf", "a.glb"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_fact(paths[i], "\"format\": \"gltf\"");
        assert_bounds(paths[i], pvy_xyz(0, 0, 0), pvy_xyz(1, 2, 3));
    }
    assert_contains(run_pivotry(0, "render a.glb -o a.png")->err, "glTF 1 is drawn without its");
    write_json("two.gltf",
               (char[]){"{'animations': {}, 'accessors': [], 'asset': {'version': '2.0'}}"});
    assert_contains(run_pivotry(1, "info two.gltf")->err, "two.gltf: holds nothing to draw");
}

RUN_TESTS(CASE(fbx_keeps_its_numbers_and_says_what_they_mean),
          CASE(collada_comes_in_meters_with_y_up),
          CASE(amf_has_a_unit_by_which_it_joins_other_files), CASE(smd_has_z_up),
          CASE(xml_is_read_in_utf_16_and_utf_32_under_any_name),
          CASE(fbx_from_before_2011_is_refused_by_name), CASE(gltf_1_is_read_with_a_warning))
