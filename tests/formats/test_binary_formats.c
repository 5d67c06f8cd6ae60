#include "support/testing.h"

static const float corners[9] = {0, 0, 0, 1.5F, 0, 0, 0, 2, 3};

static void write_stl(const char *path, const char *title, uint32_t promised, uint16_t color,
                      size_t extra) {
    char bytes[84 + 2 * 50 + 256] = {0};
    snprintf(bytes, 81, "%-80s", title);
    memcpy(bytes + 80, &promised, 4);
    for (size_t facet = 0; facet < 2; facet++) {
        memset(bytes + 84 + 50 * facet, 0xff, 12);
        memcpy(bytes + 96 + 50 * facet, corners, sizeof corners);
    }
    memcpy(bytes + 182, &color, 2);
    write_bytes(path, bytes, 184 + extra);
}

static void assert_triangles(const char *path, size_t count) {
    struct model model = load_file(path);
    assert_int_equal(model.drawn.counts[TRIANGLES], count);
    assert_point(model.drawn.box.min, pvy_xyz(0, 0, 0), 0);
    assert_point(model.drawn.box.max, pvy_xyz(1.5, 2, 3), 0);
    model_free(&model);
}

TEST(binary_stl_reads_whatever_its_title_and_tail) {
    const char *titles[] = {"", "solid part", "solid a\nfacet normal 0 0 1\n", "ply"};
    for (size_t i = 0; i < 2 * COUNT_OF(titles); i++) {
        write_stl("no-extension", titles[i / 2], 2, 0, i % 2 * 7);
        assert_triangles("no-extension", 2);
    }
    write_stl("padded", "solid", 2, 0, 256);
    assert_triangles("padded", 2);
    write_stl("streamed.stl", "", 0, 0, 0);
    assert_triangles("streamed.stl", 2);
    write_stl("cut.stl", "solid", 1204, 0, 0);
    assert_refused("cut.stl", "header promises 1204 triangles, file holds 2");
}

static void assert_facet_colors(const char *title, uint16_t bits, rgba8 first, rgba8 second) {
    write_stl("colored.stl", title, 2, bits, 0);
    struct model model = load_file("colored.stl");
    assert_int_equal(model.scene.asset.meshes.items[0].colors.count, 6);
    assert_color(model.scene.asset.meshes.items[0].colors.items[2], first, 0);
    assert_color(model.scene.asset.meshes.items[0].colors.items[3], second, 0);
    model_free(&model);
}

TEST(facet_colors_follow_either_custom) {
    const rgba8 titled = {1, 2, 3, 255};
    assert_facet_colors("", 0x801f, NO_COLOR, (rgba8){0, 0, 255, 255});
    assert_facet_colors("COLOR=\1\2\3\xff", 0x001f, titled, (rgba8){255, 0, 0, 255});
    assert_facet_colors("COLOR=\1\2\3\xff", 0x801f, titled, titled);
    write_stl("top-bit.stl", "", 2, 0x8000, 0);
    struct model model = load_file("top-bit.stl");
    assert_int_equal(model.scene.asset.meshes.items[0].colors.count, 0);
    model_free(&model);
}

static void put(FILE *file, const void *value, size_t size, bool big_endian) {
    for (size_t i = 0; i < size; i++) {
        fputc(((const char *)value)[big_endian ? size - 1 - i : i], file);
    }
}

// The data begins with a byte that is also a line feed.
static void write_ply(const char *line_end, bool big_endian) {
    const char *header[] = {"ply",
                            big_endian ? "format binary_big_endian 1.0"
                                       : "format binary_little_endian 1.0",
                            "element vertex 3",
                            "property uchar quality",
                            "property double x",
                            "property double y",
                            "property double z",
                            "element face 1",
                            "property list uchar short vertex_index",
                            "end_header"};
    FILE *file = fopen("binary.ply", "wb");
    for (size_t i = 0; i < COUNT_OF(header); i++) {
        fprintf(file, "%s%s", header[i], line_end);
    }
    for (size_t i = 0; i < 9; i++) {
        fputs(i % 3 ? "" : "\n", file);
        put(file, &(double){corners[i]}, 8, big_endian);
    }
    fputc(3, file);
    for (int16_t vertex = 0; vertex < 3; vertex++) {
        put(file, &vertex, 2, big_endian);
    }
    fclose(file);
}

TEST(binary_ply_reads_in_both_byte_orders_with_any_line_end) {
    const char *line_ends[] = {"\n", "\r\n", "\r"};
    for (size_t i = 0; i < 6; i++) {
        write_ply(line_ends[i / 2], i % 2);
        assert_triangles("binary.ply", 1);
    }
}

RUN_TESTS(CASE(binary_stl_reads_whatever_its_title_and_tail),
          CASE(facet_colors_follow_either_custom),
          CASE(binary_ply_reads_in_both_byte_orders_with_any_line_end))
