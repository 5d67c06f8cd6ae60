// OFF, as its specification has it and as programs write it.
#include "support/testing.h"

#include <math.h>

#define VERTICES "0 0 0\n1.5 0 0\n0 2 3\n"
#define FACE "3 0 1 2\n"

static const char *const triangles[] = {
    "OFF\n3 1 0\n" VERTICES FACE,
    "3 1 0\n" VERTICES FACE,
    "3\n3 1 3\n" VERTICES FACE,
    "OFF 3 1 0\n" VERTICES FACE,
    "OFF3 1 0\n" VERTICES FACE,
    "off\n3 1\n" VERTICES FACE,
    "OFF\n3\n1\n0\n" VERTICES "3 0\n1 2",
    "\xef\xbb\xbf# by hand\r\n\r\nOFF# why not\r\n3 1 0 # counts\r\n#\r\n" VERTICES FACE "# end\n",
    "OFF\r3 1 0\r0\t0\t0\r1,5 0 0\r0 2e0 3.\r3 0 1 2\r",
    "4OFF\n3 1 0\n0 0 0 1\n3 0 0 2\n0 1 1.5 .5\n" FACE,
    "nOFF\n3\n3 1 0\n" VERTICES FACE,
    "STOFF\n3 1 0\n0 0 0 0 0\n1.5 0 0 1 0\n0 2 3 0 1\n" FACE,
    "noff\n3 1 0\n0 0 0 0 0 1\n1.5 0 0 0 0 1\n0 2 3 0 0 1\n" FACE,
    "COFF\n3 1 0\n" VERTICES FACE};

static void assert_slope(const struct model *model, size_t triangle_count) {
    assert_string_equal(model->scene.asset.format, "off");
    assert_int_equal(model->drawn.counts[TRIANGLES], triangle_count);
    assert_int_equal(model->scene.asset.warnings.count, 0);
    assert_point(model->drawn.box.min, pvy_xyz(0, 0, 0), 0);
    assert_point(model->drawn.box.max, pvy_xyz(1.5, 2, 3), 0);
}

TEST(every_form_of_header_gives_the_same_triangle) {
    for (size_t i = 0; i < COUNT_OF(triangles); i++) {
        struct model model = load_text("a.off", triangles[i]);
        assert_slope(&model, 1);
        model_free(&model);
    }
}

TEST(the_keyword_tells_the_format_under_any_name) {
    struct model model = load_text("a.stl", "# by hand\nOFF\n3 1 0\n" VERTICES FACE);
    assert_slope(&model, 1);
    model_free(&model);
}

// A comb, whose fan would cover the gaps between its teeth.
TEST(a_concave_polygon_of_any_size_keeps_its_area) {
    enum { TEETH = 100, CORNERS = 2 * TEETH + 3 };
    FILE *file = fopen("comb.off", "w");
    REQUIRE(file, "cannot write the file");
    fprintf(file, "OFF\n%d 1 0\n0 0 0\n%d 0 0\n", CORNERS, 2 * TEETH);
    for (int x = 2 * TEETH; x >= 0; x--) {
        fprintf(file, "%d %d 0\n", x, x % 2 ? 3 : 1);
    }
    fprintf(file, "%d", CORNERS);
    for (int i = 0; i < CORNERS; i++) {
        fprintf(file, " %d", i);
    }
    fclose(file);
    struct model model = load_file("comb.off");
    assert_int_equal(model.drawn.counts[TRIANGLES], CORNERS - 2);
    const struct mesh *mesh = model.scene.asset.meshes.items;
    double area = 0;
    for (size_t i = 0; i < mesh_corner_count(mesh); i += 3) {
        pvy_vec3 first = mesh_position(mesh, i);
        area += fabs(pvy_cross(pvy_subtract(mesh_position(mesh, i + 1), first),
                               pvy_subtract(mesh_position(mesh, i + 2), first))
                         .z /
                     2);
    }
    assert_near(area, 4 * TEETH, 1e-9);
    model_free(&model);
}

TEST(short_faces_are_lines_and_points_and_so_are_lone_vertices) {
    struct model model = load_text("a.off", "OFF\n3 3 0\n" VERTICES "2 0 1\n1 2\n0\n");
    assert_int_equal(model.drawn.counts[LINES], 1);
    assert_int_equal(model.drawn.counts[POINTS], 1);
    model_free(&model);
    model = load_text("a.off", "nOFF\n2\n3 0 0\n0 0\n1 0\n0 2\n");
    assert_int_equal(model.drawn.counts[POINTS], 3);
    assert_point(model.drawn.box.max, pvy_xyz(1, 2, 0), 0);
    model_free(&model);
}

static void assert_corner_colors(const char *text, rgba8 first, rgba8 last) {
    struct model model = load_text("a.off", text);
    const struct mesh *mesh = model.scene.asset.meshes.items;
    size_t at[] = {mesh_index(mesh, COLOR, 0),
                   mesh_index(mesh, COLOR, mesh_corner_count(mesh) - 1)};
    assert_color(at[0] < mesh->colors.count ? mesh->colors.items[at[0]] : NO_COLOR, first, 0);
    assert_color(at[1] < mesh->colors.count ? mesh->colors.items[at[1]] : NO_COLOR, last, 0);
    assert_int_equal(model.scene.asset.warnings.count, 0);
    model_free(&model);
}

TEST(colors_run_to_1_or_to_255_on_vertices_or_faces) {
    const rgba8 orange = {204, 102, 51, 255};
    const rgba8 red = {255, 0, 0, 255};
    assert_corner_colors("COFF\n2 0 0\n0 0 0 204 102 51 255\n1 1 1 1 0 0 255\n", orange,
                         (rgba8){1, 0, 0, 255});
    assert_corner_colors("COFF\n2 0 0\n0 0 0 .8 .4 .2 1\n1 1 1 1 0 0\n", orange, red);
    assert_corner_colors("STNCOFF\n2 0 0\n0 0 0 0 0 1 204 102 51 .5 .5\n1 1 1 0 0 1 .5 .5\n",
                         orange, NO_COLOR);
    assert_corner_colors("OFF\n3 2 0\n" VERTICES "3 0 1 2 204 102 51\n3 0 1 2 1.0 0 0 1\n", orange,
                         red);
    assert_corner_colors("COFF\n3 2 0\n" VERTICES FACE "3 0 1 2 1 0 0\n", NO_COLOR, red);
}

TEST(what_is_not_drawn_is_a_warning) {
    static const char *const cases[][2] = {
        {"colour map", "OFF\n3 1 0\n" VERTICES "3 0 1 2 7\n"},
        {"alpha", "OFF\n3 1 0\n" VERTICES "3 0 1 2 1 0 0 .5\n"},
        {"face colours", "COFF\n1 1 0\n0 0 0 1 0 0\n1 0 0 1 0\n"},
        {"first three of its dimensions", "nOFF\n4\n1 0 0\n1 2 3 4\n"},
        {"colours need COFF", "OFF\n1 0 0\n0 0 0 255 0 0\n"},
        {"more than its header counts", "OFF\n3 1 0\n" VERTICES FACE FACE},
        {"finite", "OFF\n2 0 0\n0 0 0\n1.#INF 0 0\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct model model = load_text("a.off", cases[i][1]);
        REQUIRE(model.scene.asset.warnings.count == 1, "no lone warning of %s", cases[i][0]);
        assert_contains(model.scene.asset.warnings.items[0], cases[i][0]);
        model_free(&model);
    }
}

TEST(bad_files_are_refused_with_their_cause) {
    static const char *const cases[][2] = {
        {"is binary OFF: save it as", "OFF BINARY\n\x01\x02"},
        {"line 1: expected OFF or the number of vertices, found \"OFFICE\"", "OFFICE\n"},
        {"line 2: expected the number of faces, found \"-1\"", "OFF\n3 -1 0\n"},
        {"promises 4000000000 vertices, file holds 3", "OFF\n4000000000 1 0\n" VERTICES},
        {"past the limit of 4294967294", "OFF\n5e9 1 0\n"},
        {"the limit is 1000000000", "OFF\n3 2000000000 0\n"},
        {"has 17 dimensions", "nOFF\n17\n1 0 0\n"},
        {"promises 2 faces, file holds 1", "OFF\n3 2 0\n" VERTICES FACE},
        {"line 3: expected a coordinate", "OFF\n2 0 0\n0 0\n0 0 0\n"},
        {"line 6: a face uses vertex 3, but the file has 3", "OFF\n3 1 0\n" VERTICES "3 1 2 3\n"},
        {"cut short: expected a vertex's", "OFF\n3 1 0\n" VERTICES "4000000000 0 1 2"},
        {"a colour has 2 numbers", "OFF\n3 1 0\n" VERTICES "3 0 1 2 1 0\n"},
        {"found \"red\"", "OFF\n3 1 0\n" VERTICES "3 0 1 2 red\n"},
        {"nothing to draw", "OFF\n0 0 0\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("a.off", cases[i][1]);
        assert_refused("a.off", cases[i][0]);
    }
}

// Only the last line end can go unnoticed.
TEST(cut_anywhere_a_file_is_refused) {
    const char *const samples[] = {TEST_FILES "/slope.off", TEST_FILES "/faces.off"};
    const char *path = "cut.off";
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        size_t size = 0;
        char *bytes = read_bytes(samples[i], &size);
        for (size_t cut = 0; cut <= size; cut++) {
            write_bytes(path, bytes, cut);
            struct model model;
            failure why = {0};
            bool loaded = load_model(&path, 1, (load_settings){.threads = 1}, &(scene_settings){0},
                                     &model, &why);
            REQUIRE(loaded == (cut + 1 >= size) && loaded != has_failed(&why),
                    "%s with %zu of %zu bytes: %s", samples[i], cut, size, why.message);
            if (loaded) {
                assert_slope(&model, 2);
            }
            model_free(&model);
        }
        free(bytes);
    }
}

RUN_TESTS(CASE(every_form_of_header_gives_the_same_triangle),
          CASE(the_keyword_tells_the_format_under_any_name),
          CASE(a_concave_polygon_of_any_size_keeps_its_area),
          CASE(short_faces_are_lines_and_points_and_so_are_lone_vertices),
          CASE(colors_run_to_1_or_to_255_on_vertices_or_faces),
          CASE(what_is_not_drawn_is_a_warning), CASE(bad_files_are_refused_with_their_cause),
          CASE(cut_anywhere_a_file_is_refused))
