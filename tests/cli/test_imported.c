// The formats that Assimp reads in a child process.
#include "support/imported.h"
#include "support/programs.h"
#include "support/testing.h"

#define SQUARE_OFF "OFF\n4 1 0\n0 0 0\n2 0 0\n2 3 0\n0 3 0\n4 0 1 2 3\n"

TEST(a_format_is_told_by_its_content) {
    write_collada("triangle.dat", "", "<node>" COLLADA_TRIANGLE "</node>");
    const char *facts = run_pivotry(0, "info triangle.dat --json")->out;
    assert_contains(facts, "\"format\": \"dae\"");
    assert_contains(facts, "\"triangles\": 1");
    assert_contains(facts, "\"max\": [1.0, 2.0, 3.0]");
}

// Its name is in Latin-1.
TEST(a_texture_keeps_its_way_up) {
    run_shell("cp '" TEST_FILES "/quarters.png' 'quarters\xe4.png'");
    write_text(
        "square.ac",
        "AC3Db\nMATERIAL \"a\" rgb 1 1 1 amb 0 0 0 emis 0 0 0 spec 0 0 0 shi 0 trans 0\nOBJECT "
        "world\nkids 1\n"
        "OBJECT poly\ntexture \"quarters\xe4.png\"\nnumvert 4\n0 0 0\n1 0 0\n1 1 0\n0 1 0\nnumsurf "
        "1\n"
        "SURF 0x0\nmat 0\nrefs 4\n0 0 0\n1 1 0\n2 1 1\n3 0 1\nkids 0\n");
    run_pivotry(0, "render square.ac -o a.png --view front --size 64");
    picture image = load_png("a.png");
    rgba8 top_left = pixel_at(&image, 16, 16);
    assert_true(top_left.r > 200 && top_left.g < 60 && top_left.b < 60);
    free(image.pixels);
    assert_contains(run_pivotry(0, "render square.ac -o a.png --no-external-files")->err,
                    ".png: is not read");
}

// A LightWave scene names the files that its objects are in.
TEST(the_child_opens_no_side_file_when_told_not_to) {
    write_text("part.lws", "LWSC\n1\n\nFirstFrame 1\nLoadObject inner.off\n");
    write_text("inner.off", SQUARE_OFF);
    assert_contains(run_pivotry(0, "info part.lws --json")->out, "\"triangles\": 2");
    run_pivotry(1, "info part.lws --no-external-files");
}

TEST(a_bad_file_is_one_line) {
    write_text("broken.fbx", "Kaydara FBX Binary  ");
    assert_contains(run_pivotry(1, "info broken.fbx")->err,
                    "pivotry: broken.fbx: Assimp cannot read it: ");
}

TEST(a_refusal_always_says_something) {
    write_text("cut.amf", "<amf>\n<object id='0'>\n<mesh");
    assert_contains(run_pivotry(1, "info cut.amf")->err, "line 3: bad XML: the file is cut short");
    write_text("crossed.dae", "<COLLADA>\n<a></b></COLLADA>");
    assert_contains(run_pivotry(1, "info crossed.dae")->err, "line 2: bad XML: mismatched tag");
    write_bytes("cut.glb", "glTF\1\0\0\0\0", 9);
    assert_contains(run_pivotry(1, "info cut.glb")->err, "it is damaged, or is not a .glb file");
}

static const char *error_with_child(const char *script) {
    const outcome *result =
        run_shell("cp \"$pivotry\" own; printf '#!/bin/sh\\n%s\\n' >pivotry-import; chmod +x "
                  "pivotry-import; ./own info square.3ds",
                  script);
    assert_int_equal(result->status, 1);
    return result->err;
}

TEST(a_child_that_dies_or_babbles_is_one_line) {
    write_text("square.3ds", "MM");
    assert_string_equal(error_with_child("echo noise >&2; kill -SEGV $$"),
                        "pivotry: square.3ds: Assimp crashed on this file, or passed its memory "
                        "limit (Segmentation fault)\n");
    assert_contains(error_with_child("kill -ALRM $$"), "time limit");
    assert_contains(error_with_child("echo up y >&3; echo >&3; echo glTF >&3"), "cut short");
    assert_contains(error_with_child("true"), "the answer of pivotry-import is cut short");
    assert_contains(run_shell("rm pivotry-import; ./own info square.3ds")->err,
                    "needs pivotry-import");
}

RUN_TESTS(CASE(a_format_is_told_by_its_content), CASE(a_texture_keeps_its_way_up),
          CASE(the_child_opens_no_side_file_when_told_not_to), CASE(a_bad_file_is_one_line),
          CASE(a_refusal_always_says_something), CASE(a_child_that_dies_or_babbles_is_one_line))
