// Large files take quicker ways, on several threads. Each must give just what was written.
#include "base/bytes.h"
#include "camera/random.h"
#include "formats/load.h"
#include "support/archives.h"
#include "support/testing.h"

enum { VERTEX_COUNT = 30000, TRIANGLE_COUNT = 70000, CORNER_COUNT = 3 * TRIANGLE_COUNT };

static float3 vertices[VERTEX_COUNT];
static uint32_t corners[CORNER_COUNT];

// Eighths are exact in text and in floats. Triangles share vertices with their neighbours.
static void make_mesh(void) {
    for (size_t i = 0; i < VERTEX_COUNT; i++) {
        vertices[i] =
            (float3){(float)random_below(64) / 8, (float)random_below(9000) / -8, (float)i};
    }
    for (size_t i = 0; i < CORNER_COUNT; i++) {
        corners[i] = (uint32_t)((i / 7 + (size_t)random_below(9)) % VERTEX_COUNT);
    }
}

static struct model load_and_check(const char *path, int threads) {
    struct model model;
    failure why = {0};
    REQUIRE(load_model(&path, 1, (load_settings){.threads = threads}, &(scene_settings){0}, &model,
                       &why),
            "%s", why.message);
    assert_int_equal(model.drawn.counts[TRIANGLES], TRIANGLE_COUNT);
    const uint32_t *wanted = corners;
    for (size_t i = 0; i < model.drawn.instances.count; i++) {
        const instance *placed = &model.drawn.instances.items[i];
        const struct mesh *mesh = draw_list_mesh(&model.drawn, placed->mesh);
        for (size_t corner = 0; corner < mesh_corner_count(mesh); corner++) {
            assert_point(pvy_transform(&placed->transform, mesh_position(mesh, corner)),
                         widen(vertices[*wanted++]), 0);
        }
    }
    return model;
}

static void assert_holds_the_mesh(const char *path) {
    for (int threads = 1; threads < 6; threads += 4) {
        struct model model = load_and_check(path, threads);
        model_free(&model);
    }
}

// Adds a line to a file that has lines of its own, and checks that its number is reported.
static void assert_line_is_named(const char *path, const char *bad_line, char line_end) {
    char *text = read_bytes(path, NULL);
    size_t lines = 1;
    for (const char *at = text; *at; at++) {
        lines += *at == line_end;
    }
    free(text);
    FILE *file = fopen(path, "ab");
    fputs(bad_line, file);
    fclose(file);
    char cause[32];
    snprintf(cause, sizeof cause, "line %zu:", lines);
    assert_refused(path, cause);
}

static const char *const line_ends[] = {"\n", "\r\n", "\r"};

static void write_facet(FILE *file, size_t first, const char *end) {
    int oddity = random_below(300);
    fprintf(file, "%s 0 0 1%s outer loop%s", oddity == 0 ? "FACET NORMAL" : "facet normal", end,
            end);
    for (size_t i = first; i < first + 3; i++) {
        float3 at = vertices[corners[i]];
        fprintf(file, oddity == 1 ? "vertex +%.3f\t%.3f %.3f %s" : "  vertex %.3f %.3f %e%s", at.x,
                at.y, at.z, oddity == 2 ? " " : end);
    }
    fprintf(file, " endloop%sendfacet%s", end, end);
    if (oddity == 3) {
        fprintf(file, "endsolid%s%ssolid facet%s", end, end, end);
    }
}

TEST(ascii_stl_with_odd_facets_among_plain_ones) {
    make_mesh();
    for (size_t kind = 0; kind < COUNT_OF(line_ends); kind++) {
        FILE *file = fopen("large.stl", "wb");
        fprintf(file, "solid%s", line_ends[kind]);
        for (size_t i = 0; i < CORNER_COUNT; i += 3) {
            write_facet(file, i, line_ends[kind]);
        }
        fprintf(file, "endsolid%s", line_ends[kind]);
        fclose(file);
        assert_holds_the_mesh("large.stl");
        assert_line_is_named("large.stl", "nonsense", line_ends[kind][0]);
    }
}

// A third of the faces have normals, each of which equals its vertex.
static void write_face(FILE *file, size_t first, size_t written, const char *end) {
    int oddity = random_below(300);
    fputs(oddity == 0 ? "# f 1 2 3" : "", file);
    fprintf(file, "%sf", oddity < 2 ? end : "");
    for (size_t i = first; i < first + 3; i++) {
        long number = oddity == 2 ? (long)corners[i] - (long)written : corners[i] + 1;
        fprintf(file, first / 9000 % 3 == 1 ? " %ld//%ld" : " %ld", number, number);
        fprintf(file, "%s%s", oddity == 3 && i == first ? " \\" : "",
                oddity == 3 && i == first ? end : "");
    }
    fputs(end, file);
}

static void write_obj(const char *end) {
    FILE *file = fopen("large.obj", "wb");
    for (size_t i = 0, written = 0; i < CORNER_COUNT; i += 3) {
        for (; written < VERTEX_COUNT && written < (i / 7000 + 2) * 1000; written++) {
            float3 at = vertices[written];
            fprintf(file, "v%c%.3f %.3f %.3f%s", random_below(300) ? ' ' : '\t', at.x, at.y, at.z,
                    end);
            fprintf(file, "vn %.3f %.3f %.3f%s", at.x, at.y, at.z, end);
        }
        write_face(file, i, written, end);
    }
    fclose(file);
}

TEST(obj_with_odd_lines_among_plain_ones) {
    make_mesh();
    for (size_t kind = 0; kind < COUNT_OF(line_ends); kind++) {
        write_obj(line_ends[kind]);
        struct model model = load_and_check("large.obj", 5 - 2 * (int)kind);
        const struct mesh *mesh = model.scene.asset.meshes.items;
        for (size_t i = 0; i < CORNER_COUNT; i++) {
            size_t normal = mesh_index(mesh, NORMAL, i);
            assert_point(normal < mesh->normals.count ? widen(mesh->normals.items[normal])
                                                      : pvy_xyz(0, 0, 0),
                         pvy_scale(widen(vertices[corners[i]]), i / 9000 % 3 == 1), 0);
        }
        model_free(&model);
        assert_line_is_named("large.obj", "f 1 2 30001\n", line_ends[kind][0]);
    }
}

TEST(binary_stl_with_a_color_in_its_last_facet) {
    make_mesh();
    FILE *file = fopen("binary.stl", "wb");
    fwrite((uint32_t[21]){[20] = TRIANGLE_COUNT}, 4, 21, file);
    for (size_t i = 0; i < CORNER_COUNT; i += 3) {
        fwrite((float3[]){{0, 0, 1},
                          vertices[corners[i]],
                          vertices[corners[i + 1]],
                          vertices[corners[i + 2]]},
               12, 4, file);
        fwrite(i + 3 < CORNER_COUNT ? "\0" : "\x1f\x80", 1, 2, file);
    }
    fclose(file);
    struct model model = load_and_check("binary.stl", 3);
    assert_color(model.scene.asset.meshes.items->colors.items[CORNER_COUNT - 4], NO_COLOR, 0);
    assert_color(model.scene.asset.meshes.items->colors.items[CORNER_COUNT - 3],
                 (rgba8){0, 0, 255, 255}, 0);
    model_free(&model);
}

static void write_ply(void) {
    FILE *file = fopen("large.ply", "wb");
    fprintf(
        file,
        "ply\nformat binary_little_endian 1.0\nelement vertex %d\nproperty float x\nproperty float "
        "y\n"
        "property float z\nelement face %d\nproperty list uchar int vertex_indices\nend_header\n",
        VERTEX_COUNT, TRIANGLE_COUNT + 1);
    fwrite(vertices, sizeof vertices, 1, file);
    for (size_t i = 0; i < CORNER_COUNT; i += 3) {
        fwrite("", 1, i == 9000, file); // One face is empty.
        fputc(3, file);
        fwrite(&corners[i], 4, 3, file);
    }
    fclose(file);
}

TEST(binary_ply_with_an_odd_face_or_a_bad_index) {
    make_mesh();
    write_ply();
    assert_holds_the_mesh("large.ply");
    corners[CORNER_COUNT / 2] = VERTEX_COUNT;
    write_ply();
    assert_refused("large.ply", "30000");
}

// Every 500th face is red. `surplus` more faces follow than the header counts; -1 is one too few.
static void write_off(const char *end, bool vertex_colors, int surplus) {
    static const char *const odd_gaps[] = {"\t", "  ", " +"};
    FILE *file = fopen("large.off", "wb");
    fprintf(file, "%sOFF%s%d %d%s", vertex_colors ? "C" : "", end, VERTEX_COUNT,
            TRIANGLE_COUNT + (surplus < 0), end);
    for (size_t i = 0; i < VERTEX_COUNT; i++) {
        int oddity = random_below(300);
        const char *more = i / 1000 == 7 ? " 9" : "";
        fprintf(file, "%.3f %.3f%s%.0f%s%s%s", vertices[i].x, vertices[i].y,
                oddity < 3 ? odd_gaps[oddity] : " ", vertices[i].z,
                vertex_colors ? " 0 0 255" : more, oddity == 3 ? " # 1" : "", end);
    }
    for (size_t i = 0; i < CORNER_COUNT; i += 3) {
        int oddity = random_below(300);
        fprintf(file, "%s3 %u%s%u %u%s%s", oddity == 3 ? end : "", corners[i],
                oddity < 3 ? odd_gaps[oddity] : " ", corners[i + 1], corners[i + 2],
                i % 1500 == 0 ? " 255 0 0" : "", end);
    }
    for (int i = 0; i < surplus; i++) {
        fprintf(file, "3 0 1 2%s", end);
    }
    fclose(file);
}

TEST(off_with_odd_lines_among_plain_ones) {
    make_mesh();
    for (size_t kind = 0; kind < COUNT_OF(line_ends); kind++) {
        for (int vertex_colors = 0; vertex_colors < 2; vertex_colors++) {
            write_off(line_ends[kind], vertex_colors, 100);
            struct model model = load_and_check("large.off", 5 - 2 * (int)kind);
            const struct mesh *mesh = model.scene.asset.meshes.items;
            for (size_t i = 0; i < CORNER_COUNT; i++) {
                assert_int_equal(mesh_index(mesh, COLOR, i) < mesh->colors.count,
                                 vertex_colors || i % 1500 < 3);
            }
            model_free(&model);
        }
        write_off(line_ends[kind], false, -1);
        assert_refused("large.off", "file holds 70000");
        assert_line_is_named("large.off", "3 0 1 30000\n", line_ends[kind][0]);
    }
}

TEST(off_vertices_that_lack_a_number_are_refused_in_a_run_too) {
    static const char *const cases[][3] = {{"OFF", "1 2 3", "1 2"},
                                           {"4OFF", "1 2 3 1", "1 2 3"},
                                           {"nOFF 4", "1 2 3 4", "1 2 3"},
                                           {"NOFF", "1 2 3 0 0 1", "1 2 3"}};
    for (size_t kind = 0; kind < COUNT_OF(cases); kind++) {
        FILE *file = fopen("short.off", "wb");
        fprintf(file, "%s\n%d 0 0\n", cases[kind][0], VERTEX_COUNT);
        for (size_t i = 0; i < VERTEX_COUNT; i++) {
            fprintf(file, "%s\n", cases[kind][i < 100 ? 1 : 2]);
        }
        fclose(file);
        assert_refused("short.off", "line 103:");
    }
}

// Each vertex's red is its x, in eighths. The last element's lines look like faces.
static void write_text_ply(const char *end) {
    FILE *file = fopen("text.ply", "wb");
    char header[400];
    snprintf(header, sizeof header,
             "ply|format ascii 1.0|element vertex %d|property uchar red|property uchar green|"
             "property uchar blue|property float z|property float y|property float x|"
             "element face %d|property list uchar int vertex_indices|"
             "element other 101|property list uchar int values|end_header|",
             VERTEX_COUNT, TRIANGLE_COUNT);
    for (const char *at = header; *at; at++) {
        fputs(*at == '|' ? end : (char[]){*at, 0}, file);
    }
    static const char *const odd_gaps[] = {"\t", "  ", " +"};
    for (size_t i = 0; i < VERTEX_COUNT; i++) {
        int oddity = random_below(300);
        fprintf(file, "%d 0 255%s%.0f %.3f %.3f%s%s", (int)(8 * vertices[i].x),
                oddity < 3 ? odd_gaps[oddity] : " ", vertices[i].z, vertices[i].y, vertices[i].x,
                i / 1000 == 7 ? " 9" : "", end);
    }
    for (size_t i = 0; i < CORNER_COUNT; i += 3) {
        int oddity = random_below(300);
        fprintf(file, "%s3 %u%s%u %u%s%s", oddity == 3 ? end : "", corners[i],
                oddity < 3 ? odd_gaps[oddity] : " ", corners[i + 1], corners[i + 2],
                oddity == 4 ? ".0" : "", end);
    }
    for (int i = 0; i < 100; i++) {
        fprintf(file, "3 0 1 2%s", end);
    }
    fclose(file);
}

TEST(ascii_ply_with_odd_lines_among_plain_ones) {
    make_mesh();
    for (size_t kind = 0; kind < COUNT_OF(line_ends); kind++) {
        write_text_ply(line_ends[kind]);
        assert_line_is_named("text.ply", "1 nonsense", line_ends[kind][0]);
        write_text_ply(line_ends[kind]);
        FILE *file = fopen("text.ply", "ab");
        fputs("0", file);
        fclose(file);
        struct model model = load_and_check("text.ply", 5 - 2 * (int)kind);
        const struct mesh *mesh = model.scene.asset.meshes.items;
        for (size_t i = 0; i < CORNER_COUNT; i++) {
            assert_color(mesh->colors.items[mesh_index(mesh, COLOR, i)],
                         (rgba8){(uint8_t)(8 * vertices[corners[i]].x), 0, 255, 255}, 0);
        }
        model_free(&model);
    }
    corners[CORNER_COUNT / 2] = VERTEX_COUNT;
    write_text_ply("\n");
    assert_refused("text.ply", "face 35000 uses vertex 30000");
}

// Plain elements where they do not count.
static void write_decoys(FILE *file, const char *element) {
    static const char *const wrappers[][2] = {
        {"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?note ", "?>"}, {"<x:a>", "</x:a>"}};
    int kind = random_below(2000);
    if (kind < 4) {
        fputs(wrappers[kind][0], file);
        for (int i = random_below(80); i > 0; i--) {
            fputs(element, file);
        }
        fputs(wrappers[kind][1], file);
    }
}

// Returns the number of the line on which the last triangle stands. The object is orange.
static size_t write_large_3mf(const char *end) {
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    fputs("<model xmlns:x='urn:foreign'><resources><colorgroup id='2'><color color='#ff8000'/>"
          "</colorgroup><object id='1' pid='2' pindex='0'><mesh><vertices>",
          file);
    for (size_t i = 0; i < VERTEX_COUNT; i++) {
        write_decoys(file, "<vertex x=\"1\" y=\"2\" z=\"3\"/>");
        fprintf(file,
                random_below(300) ? "%s <vertex x=\"%.3f\" y=\"%.3f\" z=\"%e\"/>"
                                  : "%s<vertex x=\"%.3f \" y='%.3f' z=\"&#32;%e\"></vertex>",
                end, vertices[i].x, vertices[i].y, vertices[i].z);
    }
    fputs("</vertices><triangles>", file);
    for (size_t i = 0; i < CORNER_COUNT; i += 3) {
        write_decoys(file, "<triangle v1=\"0\" v2=\"1\" v3=\"2\"/>");
        fprintf(file, "%s\t<triangle v1=\"%u\" v2=\"%u\" v3=\"%u\"%s />", end, corners[i],
                corners[i + 1], corners[i + 2], random_below(300) ? "" : " other=\"1\"");
    }
    fputs("</triangles></mesh></object></resources><build><item objectid='1'/></build></model>",
          file);
    fclose(file);
    assert_true(write_3mf("large.3mf", text, size, ZIP_CM_DEFLATE));
    free(text);
    return 1 + VERTEX_COUNT + TRIANGLE_COUNT;
}

TEST(a_3mf_with_odd_elements_and_decoys_among_plain_ones) {
    for (size_t kind = 0; kind < COUNT_OF(line_ends); kind++) {
        make_mesh();
        write_large_3mf(line_ends[kind]);
        struct model model = load_and_check("large.3mf", 1 + (int)kind % 2);
        const struct mesh *mesh = model.scene.asset.meshes.items;
        for (size_t i = 0; i < CORNER_COUNT; i++) {
            assert_color(mesh->colors.items[mesh_index(mesh, COLOR, i)], (rgba8){255, 128, 0, 255},
                         0);
        }
        model_free(&model);
        corners[CORNER_COUNT - 1] = VERTEX_COUNT;
        char cause[64];
        snprintf(cause, sizeof cause, "line %zu: a triangle uses vertex \"30000\"",
                 write_large_3mf(line_ends[kind]));
        assert_refused("large.3mf", cause);
    }
}

// The mesh is spread through a buffer of several threads' shares, with a vertex every 252 bytes.
TEST(a_glb_that_several_threads_read) {
    enum { STRIDE = 252, JSON_SIZE = 1024, SIZE = sizeof corners + (size_t)VERTEX_COUNT * STRIDE };
    make_mesh();
    char json[JSON_SIZE];
    int length = snprintf(
        json, sizeof json,
        "{\"asset\": {\"version\": \"2.0\"}, \"buffers\": [{\"byteLength\": %d}], \"bufferViews\": "
        "["
        "{\"buffer\": 0, \"byteLength\": %zu}, {\"buffer\": 0, \"byteOffset\": %zu, "
        "\"byteLength\": %d, \"byteStride\": %d}], \"accessors\": ["
        "{\"bufferView\": 0, \"componentType\": 5125, \"type\": \"SCALAR\", \"count\": %d}, "
        "{\"bufferView\": 1, \"componentType\": 5126, \"type\": \"VEC3\", \"count\": %d}], "
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 1}, \"indices\": 0}]}], "
        "\"nodes\": [{\"mesh\": 0}], \"scenes\": [{\"nodes\": [0]}]}",
        SIZE, sizeof corners, sizeof corners, VERTEX_COUNT * STRIDE, STRIDE, CORNER_COUNT,
        VERTEX_COUNT);
    memset(json + length, ' ', JSON_SIZE - (size_t)length);
    FILE *file = fopen("large.glb", "wb");
    fwrite(
        (uint32_t[]){load_uint32("glTF"), 2, 28 + JSON_SIZE + SIZE, JSON_SIZE, load_uint32("JSON")},
        4, 5, file);
    fwrite(json, 1, JSON_SIZE, file);
    fwrite((uint32_t[]){SIZE, load_uint32("BIN")}, 4, 2, file);
    fwrite(corners, 1, sizeof corners, file);
    for (size_t i = 0; i < VERTEX_COUNT; i++) {
        fwrite((float3[STRIDE / sizeof(float3)]){vertices[i]}, 1, STRIDE, file);
    }
    fclose(file);
    assert_holds_the_mesh("large.glb");
}

RUN_TESTS(CASE(a_glb_that_several_threads_read), CASE(ascii_stl_with_odd_facets_among_plain_ones),
          CASE(obj_with_odd_lines_among_plain_ones),
          CASE(binary_stl_with_a_color_in_its_last_facet),
          CASE(binary_ply_with_an_odd_face_or_a_bad_index),
          CASE(off_with_odd_lines_among_plain_ones),
          CASE(off_vertices_that_lack_a_number_are_refused_in_a_run_too),
          CASE(ascii_ply_with_odd_lines_among_plain_ones),
          CASE(a_3mf_with_odd_elements_and_decoys_among_plain_ones))
