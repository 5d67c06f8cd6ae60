// Models that are gzipped, or in a ZIP archive.
#include "support/archives.h"
#include "support/info.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"

#include <unistd.h>
#include <zlib.h>

// The names and the texts come in turns, and end with a null.
static void write_zip(const char *path, const char *const *entries) {
    zip_t *archive = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (; entries[0]; entries += 2) {
        zip_source_t *source = zip_source_buffer(archive, entries[1], strlen(entries[1]), 0);
        assert_true(zip_file_add(archive, entries[0], source, 0) >= 0);
    }
    assert_int_equal(zip_close(archive), 0);
}

#define WRITE_ZIP(path, ...) write_zip(path, (const char *[]){__VA_ARGS__, NULL})
#define RED_MTL "newmtl a\nKd 1 0 0\n"
#define PAINTED_OBJ(library) "mtllib " library "\nusemtl a\n" BOX_OBJ

static void assert_box(const char *path, const char *format, bool is_red, size_t warnings) {
    struct model model = load_file(path);
    const struct asset *asset = &model.scene.asset;
    const struct material *material =
        &asset->materials.items[asset->meshes.items[0].submeshes.items[0].material];
    assert_string_equal(asset->format, format);
    assert_point(model.drawn.box.max, pvy_xyz(3, 2, 1), 0);
    assert_int_equal(material->factors.base[1] == 0, is_red);
    assert_int_equal(asset->warnings.count, warnings);
    model_free(&model);
}

TEST(a_gzipped_model_has_its_side_files_beside_it) {
    write_text("red.mtl", RED_MTL);
    write_text("box.obj", PAINTED_OBJ("red.mtl"));
    run_shell("mkdir in; gzip -c box.obj | tee misnamed.stl in/box.OBJ.gz in/notes.gz >box.obj.gz");
    assert_box("box.obj.gz", "obj", true, 0);
    assert_box("misnamed.stl", "obj", true, 0);
    assert_contains(run_pivotry(0, "render in -o out --size 8")->err, "passed over 1 file ");
    assert_int_equal(access("out/box.OBJ.gz.png", F_OK), 0);
}

TEST(an_archive_has_its_side_files_within_it_and_nowhere_else) {
    WRITE_ZIP("a.zip", "__MACOSX/._box.obj", "x", "3D/Box.obj", PAINTED_OBJ("..\\Maps\\RED.mtl"),
              "other/red.mtl", "newmtl a\n", "maps/red.mtl", RED_MTL, "read me.txt", "Hello");
    assert_box("a.zip", "obj", true, 0);
    assert_string_equal(run_pivotry(0, "info a.zip --no-external-files")->err, "");
    WRITE_ZIP("a.zip", "source/box.obj", PAINTED_OBJ("C:/work/red.mtl"), "far/red.mtl", RED_MTL);
    assert_box("a.zip", "obj", true, 0);
    write_text("red.mtl", RED_MTL);
    WRITE_ZIP("a.zip", "../box.obj", PAINTED_OBJ("red.mtl"));
    assert_box("a.zip", "obj", false, 1);
}

TEST(one_model_is_chosen_or_none) {
    WRITE_ZIP("a.zip", "stl/box.stl", TRIANGLE_STL, "obj/box.obj", BOX_OBJ);
    assert_box("a.zip", "obj", false, 0);
    WRITE_ZIP("a.zip", "untitled", BOX_OBJ);
    assert_box("a.zip", "obj", false, 0);
    WRITE_ZIP("a.zip", "lid.obj", BOX_OBJ, "base.obj", BOX_OBJ);
    assert_refused("a.zip", "several models, such as lid.obj and base.obj");
    WRITE_ZIP("a.zip", "left/a.obj", BOX_OBJ, "right/a.obj", BOX_OBJ);
    assert_refused("a.zip", "several models");
    WRITE_ZIP("a.zip", "a.txt", "Hello", "b.txt", "Hello");
    assert_refused("a.zip", "no model in it");
    WRITE_ZIP("a.usdz", "a.usdc", "PXR-USDC", "a.png", "x");
    assert_refused("a.usdz", "USD");
    write_text("box.obj", BOX_OBJ);
    run_shell("tar czf a.tgz box.obj; gzip -c box.obj | gzip >twice.obj.gz");
    assert_refused("a.tgz", "tar archive");
    assert_refused("twice.obj.gz", "unpack it first");
}

#define AMF_VERTEX(x, y)                                                                           \
    "<vertex><coordinates><x>" #x "</x><y>" #y "</y><z>1</z></coordinates></vertex>"

TEST(the_importer_reads_from_an_archive_too) {
    static const char amf[] =
        "<?xml version='1.0'?><amf unit='millimeter'><object id='0'><mesh><vertices>" //
        AMF_VERTEX(0, 0) AMF_VERTEX(3, 0) AMF_VERTEX(0, 2)                            //
        "</vertices><volume><triangle><v1>0</v1><v2>1</v2><v3>2</v3></triangle></volume></mesh>"
        "</object></amf>";
    WRITE_ZIP("a.amf", "another name.amf", amf);
    assert_bounds("a.amf", pvy_xyz(0, 0, 1), pvy_xyz(3, 2, 1));
    WRITE_ZIP("a.amf", "untitled", amf);
    assert_bounds("a.amf", pvy_xyz(0, 0, 1), pvy_xyz(3, 2, 1));
    write_text("b.amf", amf);
    run_shell("gzip b.amf");
    assert_bounds("b.amf.gz", pvy_xyz(0, 0, 1), pvy_xyz(3, 2, 1));
    WRITE_ZIP("a.zip", "scene.lws", "LWSC\n1\n\nFirstFrame 1\nLoadObject box\n", "box",
              "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n");
    assert_contains(run_pivotry(0, "info a.zip --json")->out, "\"triangles\": 1,");
}

TEST(a_gzip_file_that_is_cut_or_fails_its_checksum_is_called_so) {
    write_text("box.obj", BOX_OBJ);
    run_shell("gzip box.obj; head -c -8 box.obj.gz | tee damaged.gz >cut.gz; printf 12345678 "
              ">>damaged.gz");
    assert_refused("cut.gz", "gzip file that is cut short");
    assert_refused("damaged.gz", "gzip file that is damaged");
}

TEST(an_archive_of_too_many_files_is_refused) {
    zip_t *archive = zip_open("many.zip", ZIP_CREATE, NULL);
    for (int i = 0; i <= 100000; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        assert_true(zip_dir_add(archive, name, 0) >= 0);
    }
    assert_int_equal(zip_close(archive), 0);
    assert_refused("many.zip", "limit of 100000 files");
}

TEST(a_gzip_bomb_is_stopped) {
    static const char mebibyte[1 << 20];
    gzFile member = gzopen("member.gz", "wb");
    assert_int_equal(gzwrite(member, mebibyte, sizeof mebibyte), sizeof mebibyte);
    gzclose(member);
    run_shell("yes member.gz | head -n 900 | xargs cat >bomb.stl.gz");
    assert_refused("bomb.stl.gz", "inflated over 200 times");
}

RUN_TESTS(CASE(a_gzipped_model_has_its_side_files_beside_it),
          CASE(an_archive_has_its_side_files_within_it_and_nowhere_else),
          CASE(one_model_is_chosen_or_none), CASE(the_importer_reads_from_an_archive_too),
          CASE(a_gzip_file_that_is_cut_or_fails_its_checksum_is_called_so),
          CASE(an_archive_of_too_many_files_is_refused), CASE(a_gzip_bomb_is_stopped))
