#include "support/samples.h"
#include "support/testing.h"

#define VERTICES_OBJ "v 0 0 0\nv 1.5 0 0\nv 0 2 3\n"
#define PLY_XYZ "property float x\nproperty float y\nproperty float z\n"
#define PLY_START "ply\nformat ascii 1.0\nelement vertex 3\n" PLY_XYZ
#define PLY_FACE "element face 1\nproperty list uchar int vertex_indices\n"
#define PLY_VERTICES "end_header\n0 0 0\n1.5 0 0\n0 2 3\n"

// Each has the bounds (0, 0, 0) to (1.5, 2, 3).
static const struct {
    const char *name;
    size_t triangles, lines, points;
    const char *text;
} readable[] = {
    {"clean.stl", 1, 0, 0, TRIANGLE_STL},
    {"no-name.stl", 1, 0, 0, "solid\n" FACET_STL "endsolid"},
    {"tricky-name.stl", 1, 0, 0, "solid facet vertex 9 9 9\n" FACET_STL "endsolid solid\n\x1a"},
    {"several.stl", 2, 0, 0, TRIANGLE_STL "solid\nendsolid\n" TRIANGLE_STL},
    {"doubled.stl", 1, 0, 0, "solid a\n" TRIANGLE_STL "endsolid a\n"},
    {"short-last.obj", 1, 1, 0, VERTICES_OBJ "f 1 2 3\nf 1 2\n"},
    {"marked.stl", 1, 0, 0, "\xef\xbb\xbf\n  " TRIANGLE_STL},
    {"stl-by-content.obj", 1, 0, 0, TRIANGLE_STL},
    {"shouted.stl", 1, 0, 0,
     "SOLID A\rFACET NORMAL -1.#IND00 nan x\rOUTER LOOP\rVERTEX 0 0 0\rVERTEX +1,5E+000 0 0\r"
     "VERTEX 0\t2,0 3\rEND LOOP\rEND FACET\rEND SOLID A\r"},
    {"one-line.stl", 1, 0, 0,
     "solid a facet normal 0 0 0 outer loop vertex 0 0 0 vertex 1.5 0 0 vertex 0 2 3 endloop "
     "endfacet endsolid a"},
    {"not-finite.stl", 1, 0, 0,
     "solid\nfacet normal 0 0 0\nouter loop\nvertex 9 9 9\nvertex nan 0 0\nvertex 0 0 0\nendloop\n"
     "endfacet\n" FACET_STL "endsolid\n"},
    {"clean.obj", 1, 0, 0, VERTICES_OBJ "f 1 2 3"},
    {"obj-by-content", 1, 0, 0, "\xef\xbb\xbf# made by hand\r\n" VERTICES_OBJ "f 1 2 3\r\n"},
    {"continued.obj", 1, 0, 0,
     "# C:\\\nv 0 0\\\n0\nv 1.5 0 0 1\nv 0 2 3#top\nf 1 \\ \r\n 2 \\\n3 # ok\n"},
    {"negative.obj", 1, 0, 0, "v 9 9 9\n" VERTICES_OBJ "f -3 -2 -1\nv 8 8 8\n"},
    {"forward.obj", 1, 0, 0, "f 1 2 3\n" VERTICES_OBJ},
    {"slashes.obj", 3, 0, 0,
     VERTICES_OBJ "vt 0 0\nvn 0 0 1\nf 1/1 2/1 3/1\nf 1//1 2//1 3//7\nf 1/1/1 2/1/1 3//\n"},
    {"mixed.obj", 1, 2, 3, VERTICES_OBJ "l 1 2 3\nf 1 2 3\np 1 2 3\n"},
    {"cloud.obj", 0, 0, 3, VERTICES_OBJ},
    {"holed-cloud.obj", 0, 0, 3, "v nan nan nan\n" VERTICES_OBJ},
    {"visual-c.obj", 1, 0, 0,
     VERTICES_OBJ "v 9 9 -1.#IND00\nv 1.#QNAN0 1.#INF00 0\nf 1 2 3\nf 1 2 4\n"},
    {"clean.ply", 1, 0, 0, PLY_START PLY_FACE PLY_VERTICES "3 0 1 2\n"},
    {"cloud.ply", 0, 0, 3, PLY_START PLY_VERTICES},
    {"no-faces.ply", 0, 0, 3, PLY_START "element face 0\n" PLY_VERTICES},
    {"edges.ply", 0, 2, 0,
     PLY_START "element edge 2\nproperty int vertex1\nproperty int vertex2\n" PLY_VERTICES
               "0 1\n1 2"},
    {"strips.ply", 3, 0, 0,
     PLY_START "element tristrips 1\nproperty list int int vertex_indices\n" PLY_VERTICES
               "8 0 1 2 0 -1 2 1 0\n"},
    {"any-order.ply", 1, 0, 0,
     "ply\r\nformat ascii 1.0\r\nmade by hand\r\nelement note 1\r\nproperty list uchar float "
     "x\r\n" PLY_FACE
     "element vertex 3\nproperty int8 z\nproperty list uchar int more\nproperty double y\n"
     "property float x\nend_header\n2 7 7\n3 0 1 2\n\n0 0 0 0\n0 1 5 0 1.5\n3 0 2 0\n"},
};

static const struct {
    const char *name, *cause, *text;
} refused[] = {
    {"empty.stl", "the file is empty", ""},
    {"cut.stl", "line 5: the file is cut short",
     "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1"},
    {"unended.stl", "cut short: expected \"facet\" or \"endsolid\"", "solid\n" FACET_STL},
    {"word.stl", "line 3: expected a coordinate, found \"1.2.3\"",
     "solid\nfacet\nvertex 0 1.2.3 0\n"},
    {"two.stl", "expected \"vertex\"",
     "solid\nfacet\nvertex 0 0 0\nvertex 1 1 1\nendloop\nendfacet\n"},
    {"hollow.stl", "nothing to draw", "solid\nendsolid\n"},
    {"prose.stl", "not STL", "Dear reader,\n"},
    {"prose.obj", "has no vertices", "Dear reader,\n"},
    {"prose.ply", "not a PLY file", "Dear reader,\n"},
    {"prose.txt", "not a model", "Dear reader,\n"},
    {"page.stl", "web page", "\n\n<!DOCTYPE html>\n<html>"},
    {"pointer.obj", "Git LFS pointer",
     "version https://git-lfs.github.com/spec/v1\noid sha256:0\n"},
    {"part.step", "cut short", "ISO-10303-21;\nHEADER;\n"},
    {"mesh.raw", "RAW triangles", "0 0 0 1 0 0 0 1 0\n0 0 1 1 0 1 0 1 1\n0 0 2 1 0 2 0 1 2\n"},
    {"scan.e57", "E57 scan", "ASTM-E57"},
    {"stage.usda", "USD scene", "#usda 1.0\n"},
    {"wide.obj", "UTF-16", "\xff\xfev"},
    {"high.obj", "line 4: uses vertex 4, but the file has 3", VERTICES_OBJ "f 1 2 4\n"},
    {"zero.obj", "line 4: there is no vertex \"0\"", VERTICES_OBJ "f 0 1 2\n"},
    {"low.obj", "there is no vertex \"-4\"", VERTICES_OBJ "f -4 1 2\n"},
    {"huge.obj", "there is no vertex", VERTICES_OBJ "f 1 2 18446744073709551619\n"},
    {"short.obj", "line 1: expected a coordinate", "v 1 2\nv 1 2 3\n"},
    {"cut.obj", "cut short", VERTICES_OBJ "f 1 2"},
    {"cut-early.obj", "cut short", VERTICES_OBJ "vt 0.5 0"},
    {"cut-header.ply", "no \"end_header\"", PLY_START},
    {"cut.ply", "header promises 1 face elements, file holds 0", PLY_START PLY_FACE PLY_VERTICES},
    {"high.ply", "face 0 uses vertex 3, but the file has 3",
     PLY_START PLY_FACE PLY_VERTICES "3 0 1 3\n"},
    {"boast.ply", "header promises 4000000000 vertex elements",
     "ply\nformat ascii 1.0\nelement vertex 4000000000\n" PLY_XYZ PLY_VERTICES},
};

TEST(ordinary_variants_read_as_their_clean_twins) {
    for (size_t i = 0; i < COUNT_OF(readable); i++) {
        struct model model = load_text(readable[i].name, readable[i].text);
        REQUIRE(model.drawn.counts[TRIANGLES] == readable[i].triangles &&
                    model.drawn.counts[LINES] == readable[i].lines &&
                    model.drawn.counts[POINTS] == readable[i].points,
                "%s has the wrong counts", readable[i].name);
        assert_point(model.drawn.box.min, pvy_xyz(0, 0, 0), 0);
        assert_point(model.drawn.box.max, pvy_xyz(1.5, 2, 3), 0);
        model_free(&model);
    }
}

TEST(bad_files_are_refused_with_their_cause) {
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        write_text(refused[i].name, refused[i].text);
        assert_refused(refused[i].name, refused[i].cause);
    }
    assert_refused("absent.stl", "No such file");
    assert_refused(".", "folder");
}

static void assert_corner_color(const char *name, const char *text, size_t corner, rgba8 wanted) {
    struct model model = load_text(name, text);
    const struct mesh *mesh = &model.scene.asset.meshes.items[0];
    size_t index = mesh_index(mesh, COLOR, corner);
    assert_color(index < mesh->colors.count ? mesh->colors.items[index] : NO_COLOR, wanted, 0);
    model_free(&model);
}

TEST(colors_are_read_in_every_range) {
    const rgba8 orange = {255, 51, 0, 255};
    const char *some = "v 9 9 9 0 0 1\nv 0 0 0\nv 1 0 0 1 0.2 0\nv 0 1 0\nf 2 3 4\n";
    assert_corner_color("some.obj", some, 0, NO_COLOR);
    assert_corner_color("some.obj", some, 1, orange);
    assert_corner_color("bytes.obj", "v 0 0 0 1 1 1\nv 1 0 0 255 51 0\n", 1, orange);
    assert_corner_color("bytes.obj", "v 0 0 0 1 1 1\nv 1 0 0 255 51 0\n", 0, (rgba8){1, 1, 1, 255});
#define RGB(type) "property " type " red\nproperty " type " green\nproperty " type " blue\n"
#define THREE(color) "end_header\n0 0 0 0 0 0\n1 0 0 " color "\n0 1 0 0 0 0\n"
    assert_corner_color("a.ply", PLY_START RGB("uchar") THREE("255 51 0"), 1, orange);
    assert_corner_color("a.ply",
                        PLY_START
                        "element edge 1\nproperty int vertex1\nproperty int vertex2\n" RGB("uchar")
                            PLY_VERTICES "0 2 255 51 0\n",
                        1, orange);
    assert_corner_color("a.ply", PLY_START RGB("float") THREE("1 0.2 0"), 1, orange);
    assert_corner_color("a.ply", PLY_START RGB("float") THREE("255 51 0"), 1, orange);
    assert_corner_color("a.ply", PLY_START RGB("ushort") THREE("65535 13107 0"), 1, orange);
    assert_corner_color("a.ply", PLY_START PLY_FACE RGB("uchar") PLY_VERTICES "3 0 1 2 255 51 0\n",
                        2, orange);
}

TEST(map_coordinates_keep_their_millimetres) {
    struct model model =
        load_text("map.obj",
                  "v 0 0 0\nv 9876543.211 7654321.002 300\nv 9876553.214 7654321.007 301\nl 2 3\n");
    assert_point(model.drawn.box.min, pvy_xyz(9876543.211, 7654321.002, 300), 1e-6);
    assert_point(model.drawn.box.max, pvy_xyz(9876553.214, 7654321.007, 301), 1e-6);
    model_free(&model);
}

// The lines are of odd lengths, so the reader's window ends at every place in them, between CR and
// LF too. The last is longer than the window.
TEST(a_long_file_keeps_its_lines_and_their_numbers) {
    enum { COUNT = 200000 };
    FILE *file = fopen("long.obj", "w");
    for (int i = 0; i < COUNT; i++) {
        fprintf(file, "v %d 0 %d\r\n", i, i % 11);
    }
    fputs("p", file);
    for (int i = 1; i <= COUNT; i++) {
        fprintf(file, " %d", i);
    }
    fflush(file);
    struct model model = load_file("long.obj");
    assert_int_equal(model.drawn.counts[POINTS], COUNT);
    assert_point(model.drawn.box.max, pvy_xyz(COUNT - 1, 0, 10), 0);
    model_free(&model);
    fputs("\r\nv oops", file);
    fclose(file);
    assert_refused("long.obj", "line 200002: ");
}

RUN_TESTS(CASE(ordinary_variants_read_as_their_clean_twins),
          CASE(bad_files_are_refused_with_their_cause), CASE(colors_are_read_in_every_range),
          CASE(map_coordinates_keep_their_millimetres),
          CASE(a_long_file_keeps_its_lines_and_their_numbers))
