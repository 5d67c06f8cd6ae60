#include "support/gltf.h"
#include "support/programs.h"
#include "support/testing.h"

#define MESH(primitive) "'meshes': [{'primitives': [" primitive "]}]"
#define ONE_NODE(primitive) MESH(primitive) ", 'nodes': [{'mesh': 0}]"
#define MODE(mode) ONE_NODE("{'attributes': {'POSITION': 0}, 'mode': " #mode "}")
#define INSTANCED(attributes)                                                                      \
    "'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {" attributes "}}}"

static const struct {
    const char *members;
    size_t triangles, lines, points, meshes;
    pvy_box box;
} readable[] = {
    {MODE(0), 0, 0, 4, 1, {{0, 0, 0}, {1, 1, 0}}},
    {MODE(1), 0, 2, 0, 1, {{0, 0, 0}, {1, 1, 0}}},
    {MODE(2), 0, 4, 0, 1, {{0, 0, 0}, {1, 1, 0}}},
    {MODE(3), 0, 3, 0, 1, {{0, 0, 0}, {1, 1, 0}}},
    {MODE(4), 1, 0, 0, 1, {{0, 0, 0}, {1, 1, 0}}},
    {MODE(5), 2, 0, 0, 1, {{0, 0, 0}, {1, 1, 0}}},
    {MODE(6), 2, 0, 0, 1, {{0, 0, 0}, {1, 1, 0}}},
    // Only the default scene counts. A child is scaled, turned a quarter about Z, moved, and then
    // moved by its parent.
    {MESH(SQUARE) ", 'scene': 1, 'scenes': [{'nodes': [0]}, {'nodes': [2]}], 'nodes': [{'mesh': 0},"
                  "{'mesh': 0, 'scale': [2, -3, 1], 'rotation': [0, 0, 0.70710678, 0.70710678], "
                  "'translation': [10, 0, 0]},"
                  "{'children': [1], 'matrix': [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 7, 1]}]",
     2,
     0,
     0,
     1,
     {{10, 0, 7}, {13, 2, 7}}},
    {MESH("{'attributes': {'POSITION': 3}, 'indices': 2}") ", 'nodes': [{'mesh': 0, 'scale': "
                                                           "[0.002, 0.001, 1]}]",
     2,
     0,
     0,
     1,
     {{0, 0, 0}, {2, 1, 0}}},
    // A scale of zero hides a node.
    {MESH(SQUARE) ", 'nodes': [{'mesh': 0}, {'mesh': 0, 'scale': [0, 0, 0], 'translation': [9, 9, "
                  "9]}]",
     2,
     0,
     0,
     1,
     {{0, 0, 0}, {1, 1, 0}}},
    // Five squares from one mesh.
    {MESH(SQUARE) ", 'nodes': [{'mesh': 0}, {'mesh': 0, 'scale': [2, 2, 2], " INSTANCED(
         "'TRANSLATION': 0") "}]",
     10,
     0,
     0,
     1,
     {{0, 0, 0}, {4, 4, 0}}},
    // The node's weights win over the mesh's.
    {"'meshes': [{'weights': [1], 'primitives': [{'attributes': {'POSITION': 0}, 'indices': 2, "
     "'targets': [{'POSITION': 0}]}]}],"
     "'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [-4]}]",
     4,
     0,
     0,
     1,
     {{-3, -3, 0}, {2, 2, 0}}},
    // A skinned mesh goes with its joints and not with its node.
    {MESH(
         "{'attributes': {'POSITION': 0, 'JOINTS_0': 4, 'WEIGHTS_0': 5}, 'indices': 2}") ", "
                                                                                         "'skins': "
                                                                                         "[{'"
                                                                                         "joints': "
                                                                                         "[1, 2]}],"
                                                                                         "'nodes': "
                                                                                         "[{'mesh':"
                                                                                         " 0, "
                                                                                         "'skin': "
                                                                                         "0, "
                                                                                         "'translat"
                                                                                         "ion': "
                                                                                         "[99, 0, "
                                                                                         "0]}, "
                                                                                         "{'"
                                                                                         "children'"
                                                                                         ": [2], "
                                                                                         "'translat"
                                                                                         "ion': "
                                                                                         "[0, 0, "
                                                                                         "1]}, "
                                                                                         "{'"
                                                                                         "translati"
                                                                                         "on': [0, "
                                                                                         "5, 0]}]",
     2,
     0,
     0,
     1,
     {{0, 0, 1}, {1, 6, 1}}},
};

static const struct {
    const char *cause, *members;
} refused[] = {
    {"cycle", "'nodes': [{'children': [0]}]"},
    {"cycle", "'nodes': [{'children': [1]}, {'children': [2, 3]}, {'children': [0]}, {}]"},
    {"two parents", "'nodes': [{'children': [2]}, {'children': [2]}, {}]"},
    {"refers to meshes[5]", "'nodes': [{'mesh': 5}]"},
    {"refers to accessors[-1]", ONE_NODE("{'attributes': {'POSITION': -1}}")},
    {"uses vertex 7, but has 4", ONE_NODE("{'attributes': {'POSITION': 0}, 'indices': 6}")},
    {"unknown mode", MODE(7)},
    {"has no buffer", ONE_NODE("{'attributes': {'POSITION': 7}}")},
    {"limit of 1000000000 triangles", ONE_NODE("{'attributes': {'POSITION': 7}, 'mode': 0}")},
    {"limit of 10000000 instances",
     MESH("{}") ", 'nodes': [{'mesh': 0, " INSTANCED("'SCALE': 7") "}]"},
    {"KHR_meshopt_compression, which pivotry does not read: save it with",
     "'extensionsRequired': ['KHR_meshopt_compression']," MODE(4)},
    {"line 2: bad JSON", "'nodes': [,]"},
    {"nothing to draw", "'nodes': []"},
    {"promises 400 elements, its buffer view holds 12",
     "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 400, 'type': 'VEC3'}]," MODE(
         4)},
    {"is a URL", "'buffers': [{'uri': 'https://example.invalid/a.bin'}]," MODE(4)},
    {"buffer 0 absent.bin: is missing", "'buffers': [{'uri': 'absent.bin'}]," MODE(4)},
    {"runs past the 3 bytes", "'buffers': [{'uri': 'data:;base64,AAAA'}]," MODE(4)},
    {"version 1 of meshopt's vertex codec, which this build does not read: save it with",
     "'buffers': [{'uri': 'data:;base64,oQAA'}], 'bufferViews': [{'extensions': "
     "{'EXT_meshopt_compression':"
     "{'buffer': 0, 'byteLength': 3, 'byteStride': 12, 'count': 4, 'mode': 'ATTRIBUTES'}}}]," MODE(
         4)},
};

TEST(geometry_is_where_the_specification_puts_it) {
    for (size_t i = 0; i < COUNT_OF(readable); i++) {
        write_gltf(readable[i].members);
        struct model model = load_file("model.gltf");
        REQUIRE(model.drawn.counts[TRIANGLES] == readable[i].triangles &&
                    model.drawn.counts[LINES] == readable[i].lines &&
                    model.drawn.counts[POINTS] == readable[i].points &&
                    model.scene.asset.meshes.count == readable[i].meshes,
                "the wrong counts for %s", readable[i].members);
        assert_point(model.drawn.box.min, readable[i].box.min, 1e-9);
        assert_point(model.drawn.box.max, readable[i].box.max, 1e-9);
        model_free(&model);
    }
}

TEST(bad_files_are_refused_with_their_cause) {
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        write_gltf(refused[i].members);
        assert_refused("model.gltf", refused[i].cause);
    }
    write_text("old.gltf", "{\"asset\": {\"version\": \"1.0\"}}");
    assert_refused("old.gltf", "is glTF 1.0");
}

TEST(an_extension_of_the_look_or_a_missing_texture_is_a_warning) {
    write_gltf("'extensionsRequired': ['KHR_materials_dispersion'], 'images': [{'uri': "
               "'a\\u001b[2J.png'}], 'textures': [{'source': 0}],"
               "'materials': [{'emissiveTexture': {'index': 0}}]," ONE_NODE(
                   "{'attributes': {'POSITION': 0}, 'material': 0}"));
    const char *warnings = run_pivotry(0, "render model.gltf -o a.png")->err;
    assert_contains(warnings, "warning: the glTF extension KHR_materials_dispersion");
    assert_contains(warnings, "warning: texture a?[2J.png: is missing");
    assert_contains(run_pivotry(1, "info model.gltf --no-external-files")->err,
                    "--no-external-files");
}

// Writes `start`, then `count` times `each` with the number of the next in place of %d, then `end`.
static void write_repeated(const char *start, const char *each, int count, const char *end) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fputs(start, stream);
    for (int i = 1; i <= count; i++) {
        if (strchr(each, '%')) {
            fprintf(stream, each, i);
        } else {
            fputs(each, stream);
        }
    }
    fputs(end, stream);
    fclose(stream);
    write_gltf(text);
    free(text);
}

TEST(the_limits_are_where_they_are_stated) {
    write_repeated(MESH(SQUARE) ", 'nodes': [", "{'children': [%d]},", 999, "{'mesh': 0}]");
    struct model model = load_file("model.gltf");
    model_free(&model);
    write_repeated(MESH(SQUARE) ", 'nodes': [", "{'children': [%d]},", 1000, "{'mesh': 0}]");
    assert_refused("model.gltf", "limit of 1000");
    write_repeated("'extras': ", "[", 256, "");
    assert_refused("model.gltf", "256 levels");
    write_repeated("'extras': [", "0,0,0,0,0,0,0,0,0,0,", 1000000, "0]");
    assert_refused("model.gltf", "10000000 values");
    // The JSON is bad at its start, so that its values are only counted.
    write_repeated("'extras': [?", "[],{ },[],[],[],[],[],[],[],[],", 999900, "");
    assert_refused("model.gltf", "bad JSON");
}

// Each node would get a posed copy of the mesh, of 12 bytes a vertex and one for its morph target.
// The node after them is bad, so that no copy is made.
TEST(geometry_is_counted_at_its_true_size) {
    enum { NODES_AT_LIMIT = INT32_MAX / 30000 / (12 + 1) };
    for (int over = 0; over < 2; over++) {
        write_repeated("'accessors': [{'componentType': 5126, 'count': 30000, 'type': 'VEC3'}],"
                       "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'targets': "
                       "[{'POSITION': 0}]}]}], 'nodes': [",
                       "{'mesh': 0, 'weights': [1]},", NODES_AT_LIMIT * (over ? 105 : 95) / 100,
                       "{'mesh': 0, " INSTANCED("'SCALE': 99") "}]");
        assert_refused("model.gltf", over ? "limit of 2 GiB" : "accessors[99]");
    }
}

RUN_TESTS(CASE(geometry_is_where_the_specification_puts_it),
          CASE(bad_files_are_refused_with_their_cause),
          CASE(an_extension_of_the_look_or_a_missing_texture_is_a_warning),
          CASE(geometry_is_counted_at_its_true_size), CASE(the_limits_are_where_they_are_stated))
