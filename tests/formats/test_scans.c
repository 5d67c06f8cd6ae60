// The small point clouds, whole and cut at every byte; and what is particular to LAS, PCD and
// splats.
#include "support/programs.h"
#include "support/testing.h"

#include <unistd.h>

static const rgba8 corner_colors[] = {
    {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}};

static const struct {
    const char *name, *format;
    size_t slack;      // A cut this near the end may still be a whole file.
    bool has_no_count; // So a cut after any point is a whole file too.
} files[] = {{"named.xyz", "xyz", 0, true},       {"bare.asc", "xyz", 0, true},
             {"scans.pts", "xyz", 0, true},       {"text.pcd", "pcd", 1, false},
             {"binary.pcd", "pcd", 0, false},     {"compressed.pcd", "pcd", 0, false},
             {"legacy.las", "las", 0, false},     {"extended.las", "las", 0, false},
             {"centres.splat", "splat", 0, true}, {"splats.ply", "ply", 0, false}};

static char *read_sample(const char *name, size_t *size) {
    char path[sizeof TEST_FILES + 32];
    snprintf(path, sizeof path, TEST_FILES "/%s", name);
    return read_bytes(path, size);
}

// 0 if the file is refused.
static size_t count_primitives(const char *path) {
    struct model model;
    failure why = {0};
    bool loaded =
        load_model(&path, 1, (load_settings){.threads = 1}, &(scene_settings){0}, &model, &why);
    assert_true(loaded != has_failed(&why));
    size_t count = model.drawn.counts[POINTS] + model.drawn.counts[TRIANGLES];
    model_free(&model);
    return count;
}

TEST(whole_they_all_draw_the_colored_corners) {
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        size_t size = 0;
        char *bytes = read_sample(files[i].name, &size);
        const char *name = strcmp(files[i].format, "splat") == 0 ? "model.splat" : "model.obj";
        write_bytes(name, bytes, size);
        struct model model = load_file(name);
        assert_string_equal(model.scene.asset.format, files[i].format);
        assert_int_equal(model.drawn.counts[POINTS], 4);
        assert_int_equal(model.scene.asset.warnings.count, strstr(files[i].name, "splat") ? 1 : 0);
        assert_point(model.drawn.box.min, pvy_xyz(0, 0, 0), 0);
        assert_point(model.drawn.box.max, pvy_xyz(1.5, 2, 3), 0);
        assert_memory_equal(model.scene.asset.meshes.items->colors.items, corner_colors,
                            sizeof corner_colors);
        model_free(&model);
        free(bytes);
    }
}

// Where nothing says how many points there are, a cut file gives at most those that it begins.
TEST(cut_anywhere_they_are_refused_or_give_fewer_points) {
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        size_t size = 0;
        char *bytes = read_sample(files[i].name, &size);
        for (size_t cut = 0; cut < size; cut++) {
            write_bytes(files[i].name, bytes, cut);
            size_t count = count_primitives(files[i].name);
            REQUIRE(count == 0 || size - cut <= files[i].slack ||
                        (files[i].has_no_count && count <= (4 * cut + size - 1) / size),
                    "%s gave %zu points with %zu of %zu bytes", files[i].name, count, cut, size);
        }
        free(bytes);
    }
}

TEST(a_cut_textured_ply_is_refused) {
    size_t size = 0;
    char *bytes = read_sample("textured.ply", &size);
    for (size_t cut = 0; cut <= size; cut++) {
        write_bytes("a.ply", bytes, cut);
        assert_int_equal(count_primitives("a.ply"), cut + 1 >= size ? 2 : 0);
    }
    free(bytes);
}

// Writes a sample with some of its bytes replaced.
static void write_changed(const char *name, size_t offset, const char *changed, size_t count) {
    size_t size = 0;
    char *bytes = read_sample(name, &size);
    memcpy(bytes + offset, changed, count);
    write_bytes(name, bytes, size);
    free(bytes);
}

enum { LAS_HEADER_SIZE = 227, LAS_RECORD_SIZE = 70 };

// Three points a millimetre apart, far from zero. The second is withheld. Where the format has no
// colour, the bytes that others use for it are not zero.
static void write_las(uint8_t format, size_t color_at) {
    uint8_t bytes[LAS_HEADER_SIZE + 3 * LAS_RECORD_SIZE] = {'L',
                                                            'A',
                                                            'S',
                                                            'F',
                                                            [24] = 1,
                                                            3,
                                                            [94] = LAS_HEADER_SIZE,
                                                            [96] = LAS_HEADER_SIZE,
                                                            [104] = format,
                                                            LAS_RECORD_SIZE,
                                                            [107] = 3};
    const double transform[] = {0.001, 0.001, 0.001, 500000, 5000000, 100};
    memcpy(bytes + 131, transform, sizeof transform);
    for (size_t i = 0; i < 3; i++) {
        uint8_t *record = bytes + LAS_HEADER_SIZE + i * LAS_RECORD_SIZE;
        const int32_t steps[] = {(int32_t)i, -(int32_t)i, 0};
        const uint16_t color[] = {65535, 13107, 0};
        const uint8_t withheld = format < 6 ? 0x80 : 0x04;
        memset(record + 16, 0x55, LAS_RECORD_SIZE - 16);
        memcpy(record, steps, sizeof steps);
        record[12] = (uint8_t)(30 * i);
        record[15] = i == 1 ? withheld : (uint8_t)~withheld;
        memcpy(record + color_at, color, color_at ? sizeof color : 0);
    }
    write_bytes("a.las", bytes, sizeof bytes);
}

TEST(las_reads_in_every_point_format) {
    const size_t color_offsets[] = {0, 0, 20, 28, 0, 28, 0, 30, 30, 0, 30};
    for (size_t format = 0; format < COUNT_OF(color_offsets); format++) {
        write_las((uint8_t)format, color_offsets[format]);
        struct model model = load_file("a.las");
        const struct asset *asset = &model.scene.asset;
        assert_int_equal(model.drawn.counts[POINTS], 2);
        assert_contains(asset->warnings.items[0], "1 point marked as withheld");
        assert_point(model.drawn.box.min, pvy_xyz(500000, 4999999.998, 100), 1e-7);
        assert_point(model.drawn.box.max, pvy_xyz(500000.002, 5000000, 100), 1e-7);
        assert_true(asset->up.z == 1 && asset->up_source == UP_DECLARED);
        assert_color(asset->meshes.items->colors.items[1],
                     color_offsets[format] ? (rgba8){255, 51, 0, 255} : (rgba8){224, 224, 224, 255},
                     0);
        model_free(&model);
    }
}

TEST(a_bad_las_header_is_refused_with_the_cause) {
    const struct {
        size_t offset;
        const char *bytes, *cause;
    } changes[] = {{0, "~", "does not begin with \"LASF\""},
                   {24, "\2", "LAS version 2.2"},
                   {96, "\1", "inside itself"},
                   {104, "\x83", "is LAZ (compressed LAS): convert it"},
                   {104, "\x0b", "point format 11"},
                   {105, "\x21", "records of 33 bytes"},
                   {107, "\5", "promises 5 points, file has room for 4"},
                   {137, "\xff\x7f", "scale and offset for x"}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        write_changed("legacy.las", changes[i].offset, changes[i].bytes, strlen(changes[i].bytes));
        assert_refused("legacy.las", changes[i].cause);
    }
}

#define PCD_XYZ "VERSION .7\nFIELDS x y z\nSIZE 4 4 4\nTYPE F F F\n"
#define PCD_RGB "FIELDS x y z rgb\nSIZE 4 4 4 4\nTYPE F F F F\nWIDTH 1\nDATA ascii\n0 0 0 "

TEST(pcd_text_has_colors_as_integers_as_floats_or_apart) {
    const char *forms[] = {PCD_RGB "4214784\n",
                           PCD_RGB "4.214784e+06\n",
                           PCD_RGB "4282404864\n",
                           PCD_RGB "5.90617035e-39\n",
                           PCD_RGB "-2.55627159e+38\n",
                           ("FIELDS x y z Red Green Blue\nSIZE 8 8 8 2 2 2\nTYPE F F F U U U\n"
                            "POINTS 1\nDATA ascii\n0 0 0 16448 20560 0\n")};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct model model = load_text("a.pcd", forms[i]);
        assert_color(model.scene.asset.meshes.items->colors.items[0], (rgba8){64, 80, 0, 255}, 0);
        model_free(&model);
    }
}

static void assert_up(const char *text, pvy_vec3 up, up_source source) {
    struct model model = load_text("a.pcd", text);
    assert_point(model.scene.asset.up, up, 0);
    assert_int_equal(model.scene.asset.up_source, source);
    model_free(&model);
}

TEST(pcd_is_z_up_unless_it_is_a_depth_cameras_picture) {
#define GRID PCD_XYZ "WIDTH 2\nHEIGHT 2\nDATA ascii\n"
    assert_up(GRID "0 0 1\n1 0 1\n0 1 1\nnan nan nan\n", pvy_xyz(0, -1, 0), UP_USUAL);
    assert_up(GRID "0 0 1\n1 0 1\n0 1 -1\n1 1 -1\n", pvy_xyz(0, 0, 1), UP_USUAL);
    assert_up(GRID "5e5 4e6 1\n5e5 4e6 2\n5e5 4e6 3\n5e5 4e6 4\n", pvy_xyz(0, 0, 1), UP_DECLARED);
    assert_up(PCD_XYZ "WIDTH 2\nHEIGHT 1\nDATA ascii\n0 0 1\n1 0 1\n", pvy_xyz(0, 0, 1), UP_USUAL);
}

TEST(a_bad_pcd_is_refused_with_the_cause) {
    const char *texts[][2] = {
        {"Dear reader,\n", "is not a PCD"},
        {"FIELDS j1 j2 j3\nPOINTS 1\nDATA ascii\n1 2 3\n", "lack an x, y or z"},
        {"FIELDS x y z\nSIZE 4 4 2\nPOINTS 1\nDATA ascii\n", "field 3 has the type F with 2 bytes"},
        {"FIELDS x y z rgb\nSIZE 4 4 4 8\nPOINTS 1\nDATA ascii\n", "rgb field"},
        {PCD_XYZ "POINTS 1\nDATA zipped\n", "found \"zipped\""},
        {PCD_XYZ "POINTS -1\nDATA ascii\n", "expected a whole number"},
        {PCD_XYZ "POINTS 1\nDATA ascii\nnan nan nan\n", "holds no points"},
        {PCD_XYZ "POINTS 2\nDATA ascii\n1 2 3\n", "promises 2 points, file holds 1"},
        {PCD_XYZ "POINTS 1000000001\nDATA binary\n", "limit of 1000000000"},
        {PCD_XYZ "COUNT 1 1 300000\nPOINTS 1\nDATA binary\n", "limit of 1048576 bytes"}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        write_text("a.pcd", texts[i][0]);
        assert_refused("a.pcd", texts[i][1]);
    }
    run_shell("echo FIELDS $(seq 1025) >a.pcd");
    assert_refused("a.pcd", "limit of 1024 fields");
}

static void assert_compressed_refused(uint32_t points, uint32_t size, const char *cause) {
    const uint32_t sizes[] = {2, size};
    FILE *file = fopen("a.pcd", "wb");
    fprintf(file, PCD_XYZ "POINTS %u\nDATA binary_compressed\n", points);
    fwrite(sizes, sizeof sizes, 1, file);
    fputs("\x20\x20", file); // A match, with nothing before it to match.
    fclose(file);
    assert_refused("a.pcd", cause);
}

TEST(bad_compressed_data_is_refused) {
    assert_compressed_refused(1, 13, "not the size of 1 points");
    assert_compressed_refused(1, 12, "damaged");
    assert_compressed_refused(300000000, 3600000000, "2 bytes cannot hold");
}

TEST(other_bytes_named_splat_are_refused) {
    write_text("a.splat", "This text has thirty-two bytes.\n");
    assert_refused("a.splat", "is text");
    write_changed("centres.splat", 47, "\xbd", 1);
    assert_refused("centres.splat", "record 1 has a negative scale");
    assert_int_equal(truncate("centres.splat", 40), 0);
    assert_refused("centres.splat", "not a multiple of 32 bytes");
}

RUN_TESTS(CASE(whole_they_all_draw_the_colored_corners),
          CASE(cut_anywhere_they_are_refused_or_give_fewer_points),
          CASE(a_cut_textured_ply_is_refused), CASE(las_reads_in_every_point_format),
          CASE(a_bad_las_header_is_refused_with_the_cause),
          CASE(pcd_text_has_colors_as_integers_as_floats_or_apart),
          CASE(pcd_is_z_up_unless_it_is_a_depth_cameras_picture),
          CASE(a_bad_pcd_is_refused_with_the_cause), CASE(bad_compressed_data_is_refused),
          CASE(other_bytes_named_splat_are_refused))
