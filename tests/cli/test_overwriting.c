// Nothing that a run reads is ever written.
#include "support/gltf.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"

#include <unistd.h>

#define TEXTURED_PLY(texture)                                                                      \
    "ply\nformat ascii 1.0\ncomment TextureFile " texture "\nelement vertex 3\n"                   \
    "property float x\nproperty float y\nproperty float z\nproperty float s\nproperty float t\n"   \
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n"                         \
    "0 0 0 0 0\n1 0 0 1 0\n0 1 0 0 1\n3 0 1 2\n"

static void write_chair(const char *texture) {
    run_shell("printf 'newmtl a\\nmap_Kd %s\\n' >chair.mtl; cp " TEST_FILES "/quarters.png %s",
              texture, texture);
    write_text("chair.obj", "mtllib chair.mtl\nusemtl a\n" BOX_OBJ);
}

static void start_afresh(void) {
    run_shell("rm -rf ./*; mkdir out");
    write_text("v.stl", TRIANGLE_STL);
}

static void assert_kept(const char *path, int status, const char *arguments) {
    run_shell("cp '%s' kept", path);
    assert_contains(run_pivotry(status, arguments)->err, "pivotry: ");
    REQUIRE(run_shell("cmp '%s' kept", path)->status == 0, "%s changed %s", arguments, path);
}

TEST(a_picture_replaces_no_texture_of_its_model) {
    start_afresh();
    write_chair("chair.png");
    assert_kept("chair.png", 1, "render chair.obj -o ./chair.png");
    assert_kept("chair.mtl", 1, "render chair.obj --format png -o chair.mtl");
    write_chair("out/0002.png");
    assert_kept("out/0002.png", 1, "render chair.obj --turntable 4 --size 8 -o out");
    assert_string_equal(run_shell("ls -A out")->out, "0002.png\n");
}

TEST(a_picture_replaces_no_other_input) {
    start_afresh();
    run_shell("ln -s ../v.stl out/v.stl.png; cp " TEST_FILES
              "/runs.hdr sky.png; echo v.stl >list.png;"
              "\"$pivotry\" fit v.stl --json >camera.png");
    assert_kept("v.stl", 1, "render v.stl -o out");
    assert_kept("sky.png", 2, "render v.stl --environment sky.png -o sky.png");
    assert_kept("camera.png", 2, "render v.stl --camera camera.png -o camera.png");
    assert_kept("list.png", 2, "render --together --files-from list.png -o list.png");
    assert_kept("v.stl", 2, "render v.stl -o - >>v.stl");
}

// The model that reads the file comes after the one whose picture would replace it.
TEST(a_batch_replaces_nothing_that_a_later_model_reads) {
    start_afresh();
    write_chair("out/v.stl.png");
    write_text("scan.ply", TEXTURED_PLY("out/v.stl.png"));
    write_gltf(
        "'images': [{'uri': 'out/v%2estl.png'}], 'textures': [{'source': 0}], 'materials': "
        "[{'emissiveTexture': {'index': 0}}], 'nodes': [{'mesh': 0}], 'meshes': [" PAINTED(0) "]");
    write_text("square.ac",
               "AC3Db\nMATERIAL \"\" rgb 1 1 1 amb 0 0 0 emis 0 0 0 spec 0 0 0 shi 0 trans 0\n"
               "OBJECT poly\ntexture \"out/v.stl.png\"\nnumvert 3\n0 0 0\n1 0 0\n0 1 0\n"
               "numsurf 1\nSURF 0x20\nmat 0\nrefs 3\n0 0 0\n1 1 0\n2 0 1\nkids 0\n");
    const char *const readers[] = {"chair.obj", "scan.ply", "model.gltf", "square.ac"};
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        char text[128];
        snprintf(text, sizeof text, "render v.stl %s -o out -j 1 --size 8", readers[i]);
        assert_kept("out/v.stl.png", 1, text);
        snprintf(text, sizeof text, "out/%s.png", readers[i]);
        assert_int_equal(access(text, F_OK), 0);
    }
    write_chair("v.stl.png");
    run_shell("touch -d yesterday chair.obj v.stl.png; echo drawn >chair.obj.png");
    assert_kept("v.stl.png", 1, "render v.stl chair.obj -o . --skip-existing");
    run_shell("ln -sf ../chair.obj out/v.stl.png");
    assert_kept("chair.obj", 1, "render v.stl chair.obj -o out -j 1 --size 8");
}

TEST(a_report_replaces_nothing_that_is_read) {
    start_afresh();
    write_chair("chair.png");
    run_shell("cp v.stl plain; echo v.stl >list; \"$pivotry\" fit v.stl --json >camera.json");
    assert_kept("plain", 2, "render plain -o a.png --report ./plain");
    assert_kept("list", 2, "render --files-from list -o out --report out/../list");
    assert_kept("list", 2, "render --files-from - -o out --report list <list");
    assert_kept("camera.json", 2,
                "render v.stl --camera camera.json -o a.png --report camera.json");
    assert_kept("chair.mtl", 2, "render chair.obj -o a.png --report chair.mtl");
    assert_kept("chair.png", 2, "render v.stl -o a.png --report chair.png");
    run_shell("cp chair.mtl library; sed -i s/chair.mtl/library/ chair.obj");
    assert_kept("library", 2, "render chair.obj -o a.png --report library");

    // Only the importer opens this one.
    write_text("part.lws", "LWSC\n3\nLoadObjectLayer 1 geometry\n");
    write_text("geometry", "p 3\n0 0 0\n1 0 0\n0 1 0\n");
    assert_kept("geometry", 2, "render part.lws -o a.png --report geometry");
}

TEST(a_report_is_no_picture_under_another_name) {
    start_afresh();
    run_pivotry(2, "render v.stl -o a.png --report ./a.png");
    assert_int_not_equal(access("a.png", F_OK), 0);
    run_pivotry(0, "render v.stl -o out --size 8");
    assert_kept("out/v.stl.png", 2, "render v.stl -o out --report out//v.stl.png");
    run_pivotry(0, "render v.stl --around 2 -o out --size 8");
    assert_kept("out/transforms.json", 2,
                "render v.stl --around 2 -o out --report out/transforms.json");
}

TEST(any_other_file_is_replaced_as_asked) {
    start_afresh();
    write_chair("chair.png");
    write_text("log", "What an earlier program wrote here, at some length.\n");
    for (int run = 0; run < 2; run++) {
        run_pivotry(0, "render v.stl chair.obj -o out --size 8 --report log");
        assert_string_equal(run_shell("cut -c 1-8 log")->out, "{\"input\"\n{\"input\"\n");
    }
}

RUN_TESTS(CASE(a_picture_replaces_no_texture_of_its_model), CASE(a_picture_replaces_no_other_input),
          CASE(a_batch_replaces_nothing_that_a_later_model_reads),
          CASE(a_report_replaces_nothing_that_is_read),
          CASE(a_report_is_no_picture_under_another_name),
          CASE(any_other_file_is_replaced_as_asked))
