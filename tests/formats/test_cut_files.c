// Each of the small files, whole and cut at every byte.
#include "base/input.h"
#include "formats/load.h"
#include "support/archives.h"
#include "support/programs.h"
#include "support/testing.h"

#include <unistd.h>

static const struct {
    const char *name, *format;
    // A cut this near the end may still be a whole file: in a solid's name, say, or a last newline.
    size_t slack;
} files[] = {
    {"text.stl", "stl", 7},        {"binary.stl", "stl", 0}, {"slope.obj", "obj", SIZE_MAX},
    {"text.ply", "ply", 1},        {"binary.ply", "ply", 0}, {"skinned.gltf", "gltf", 1},
    {"materials.gltf", "gltf", 1}, {"draco.glb", "gltf", 0}, {"meshopt.glb", "gltf", 0},
    {"parts.3mf", "3mf", 0},       {"zip64.3mf", "3mf", 0},  {"text.stl.gz", "stl", 0},
    {"slope.zip", "obj", 0}};

static void copy_files(void) {
    assert_int_equal(run_shell("cp -r '" TEST_FILES "'/* .")->status, 0);
}

static bool loads(const char *path) {
    struct model model;
    failure why = {0};
    bool loaded =
        load_model(&path, 1, (load_settings){.threads = 1}, &(scene_settings){0}, &model, &why);
    assert_true(loaded != has_failed(&why));
    model_free(&model);
    return loaded;
}

TEST(whole_they_all_draw_the_slope_under_any_name) {
    copy_files();
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_int_equal(rename(files[i].name, "model.ply"), 0);
        struct model model = load_file("model.ply");
        assert_string_equal(model.scene.asset.format, files[i].format);
        assert_int_equal(model.drawn.counts[TRIANGLES], 2);
        assert_int_equal(model.scene.asset.warnings.count, 0);
        assert_point(model.drawn.box.min, pvy_xyz(0, 0, 0), 0);
        assert_point(model.drawn.box.max, pvy_xyz(1.5, 2, 3), 0);
        model_free(&model);
    }
}

TEST(cut_anywhere_they_are_refused) {
    copy_files();
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        size_t size = 0;
        char *bytes = read_bytes(files[i].name, &size);
        for (size_t cut = 0; cut < size; cut++) {
            write_bytes(files[i].name, bytes, cut);
            REQUIRE(!loads(files[i].name) || size - cut <= files[i].slack,
                    "%s was read with %zu of %zu bytes", files[i].name, cut, size);
        }
        free(bytes);
    }
}

TEST(a_cut_part_in_a_whole_archive_is_refused) {
    size_t size = 0;
    char *bytes = read_bytes(TEST_FILES "/part.model", &size);
    for (size_t cut = 0; cut <= size; cut++) {
        assert_true(write_3mf("cut.3mf", bytes, cut, ZIP_CM_STORE));
        assert_int_equal(loads("cut.3mf"), cut + 1 >= size);
    }
    free(bytes);
}

TEST(a_cut_library_or_texture_still_lets_the_model_show) {
    const char *names[] = {"slope.mtl", "quarters.png", "quarters.jpg", "quarters.webp"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        copy_files();
        size_t size = 0;
        char *bytes = read_bytes(names[i], &size);
        for (size_t cut = 0; cut < size; cut++) {
            write_bytes(i == 0 ? names[0] : "quarters.png", bytes, cut);
            assert_true(loads("slope.obj"));
        }
        free(bytes);
    }
}

TEST(a_file_that_shrinks_while_it_is_read_is_an_error) {
    write_text("shrinking", "0123456789");
    input file;
    failure why = {0};
    assert_true(input_open(&file, "shrinking", &why));
    assert_int_equal(truncate("shrinking", 4), 0);
    assert_null(input_take(&file, 8));
    assert_contains(why.message, "shrank");
    input_close(&file);
}

TEST(a_file_past_the_limit_is_refused_unread) {
    write_text("huge.stl", "solid");
    assert_int_equal(truncate("huge.stl", ((off_t)16 << 30) + 1), 0);
    assert_refused("huge.stl", "limit of 16 GiB");
}

RUN_TESTS(CASE(whole_they_all_draw_the_slope_under_any_name), CASE(cut_anywhere_they_are_refused),
          CASE(a_cut_part_in_a_whole_archive_is_refused),
          CASE(a_cut_library_or_texture_still_lets_the_model_show),
          CASE(a_file_that_shrinks_while_it_is_read_is_an_error),
          CASE(a_file_past_the_limit_is_refused_unread))
