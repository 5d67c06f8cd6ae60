// Parts, what a file hides, and several files in one scene.
#include "support/archives.h"
#include "support/gltf.h"
#include "support/info.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"

#include <jansson.h>

#define SQUARE_MESH "'meshes': [{'name': 'tile', 'primitives': [" SQUARE "]}],"

static void assert_spans_x(const char *arguments, double from, double to) {
    assert_bounds(arguments, pvy_xyz(from, 0, 0), pvy_xyz(to, 1, 0));
}

TEST(info_gives_each_part_with_all_below_it) {
    write_text("a.obj", ASSEMBLY_OBJ);
    json_t *found =
        json_loads(run_pivotry(0, "info a.obj --parts --json --hide lid")->out, 0, NULL);
    json_t *wanted =
        json_pack("[{si ss sn si s{s[fff] s[fff]}} {si ss si si s{s[fff] s[fff]}} {si ss si si "
                  "s{s[fff] s[fff]}} {si ss sn si sn}]",
                  "id", 0, "name", "frame", "parent", "triangles", 2, "bounds", "min", 0., 0., 0.,
                  "max", 11., 1., 0., "id", 1, "name", "bolt", "parent", 0, "triangles", 1,
                  "bounds", "min", 0., 0., 0., "max", 1., 1., 0., "id", 2, "name", "nut", "parent",
                  0, "triangles", 1, "bounds", "min", 10., 0., 0., "max", 11., 1., 0., "id", 3,
                  "name", "lid", "parent", "triangles", 0, "bounds");
    assert_true(json_equal(json_object_get(found, "parts"), wanted));
    json_decref(found);
    json_decref(wanted);
    assert_contains(run_pivotry(0, "info a.obj --parts")->out, "     2          1  1 x 1 x 0");
}

TEST(each_format_gives_its_names_and_hierarchy) {
    write_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\ng default\ng left arm\nf 1 2 3\ng empty\ng "
                        "b\nf 1 2 3\ng left arm\nf 1 2 3\no c\nf 1 2 3\ng b\nl 1 2\n");
    assert_parts("a.obj", "left arm,b,c(b)");
    write_text("a.stl", "solid first one\r\n" FACET_STL
                        "endsolid\nsolid empty\nendsolid\nsolid\n" FACET_STL "endsolid\n");
    assert_parts("a.stl", "first one,Part 1");
    write_text("plain.obj", BOX_OBJ);
    assert_parts("plain.obj", "plain.obj");
    // A joint draws nothing, and an unnamed node around one part adds nothing.
    write_gltf(SQUARE_MESH "'nodes': [{'mesh': 0, 'name': 'wheel'}, {'children': [2]}, {'name': "
                           "'car', 'children': [4, 3, 0]}, {'name': 'joint'}, {'mesh': 0}]");
    assert_parts("model.gltf", "car(tile,wheel)");
}

TEST(only_and_hide_take_globs_names_and_ids) {
    write_text("a.obj", ASSEMBLY_OBJ "o M3 [x2]\nf 4 5 6\n");
    assert_spans_x("a.obj --only frame", 0, 11);
    assert_spans_x("a.obj --only nut --only 'l?d'", 10, 21);
    assert_spans_x("a.obj --only frame --hide 'b*'", 10, 11);
    assert_spans_x("a.obj --hide frame --hide 'M3 [x2]'", 20, 21);
    assert_spans_x("a.obj --only '#1'", 0, 1);
    assert_contains(run_pivotry(1, "info a.obj --only Farme")->err,
                    "a.obj: has no part \"Farme\"; did you mean \"frame\"?");
    assert_contains(run_pivotry(1, "fit a.obj --focus '*X2*'")->err, "did you mean \"M3 [x2]\"?");
    assert_contains(run_pivotry(1, "render a.obj --hide '#9' -o a.png")->err, "info --parts");
    assert_contains(run_pivotry(1, "info a.obj --hide '*'")->err, "nothing left to draw");
    assert_contains(run_pivotry(1, "fit a.obj --hide frame --focus nut")->err, "--focus");
}

TEST(focus_fits_as_only_does_and_draws_the_rest) {
    write_text("a.obj", "o near\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no wall\nv -99 -99 -50\nv 99 "
                        "-99 -50\nv 0 99 -50\nf 4 5 6\n");
    run_shell("for how in only focus; do \"$pivotry\" render a.obj --view front --size 32 --$how "
              "near -o $how.png; "
              "\"$pivotry\" fit a.obj --view front --size 32 --json --$how near >$how.json; done");
    pvy_camera cameras[2] = {load_camera("only.json"), load_camera("focus.json")};
    assert_point(cameras[0].eye, cameras[1].eye, 1e-12);
    json_t *focused = json_load_file("focus.json", 0, NULL);
    assert_true(json_real_value(json_object_get(focused, "far")) > cameras[1].eye.z + 50);
    json_decref(focused);
    picture pictures[2] = {load_png("only.png"), load_png("focus.png")};
    assert_true(pixel_at(&pictures[0], 28, 3).a == 0 && pixel_at(&pictures[1], 28, 3).a == 255);
    free(pictures[0].pixels);
    free(pictures[1].pixels);
}

TEST(a_name_stays_text) {
    write_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\no \"Tür\"\033[2J\xff\nf 1 2 3\no b\nf 1 2 3\n");
    assert_parts("a.obj", "\"Tür\"?[2J?,b");
    assert_null(strchr(run_pivotry(0, "info a.obj --parts --only '\"Tür\"?[2J?'")->out, '\033'));
}

#define FAR_NODE "'translation': [100, 0, 0]"
#define SKINNED "{'attributes': {'POSITION': 0, 'JOINTS_0': 4, 'WEIGHTS_0': 5}, 'indices': 2}"

TEST(what_a_file_hides_is_not_framed) {
    static const char *const hiding[] = {
        SQUARE_MESH "'extensionsRequired': ['KHR_node_visibility'], 'nodes': [{'mesh': 0}, "
                    "{'children': [2], 'extensions': {'KHR_node_visibility': {'visible': false}}},"
                    "{'mesh': 0, " FAR_NODE
                    ", 'extensions': {'KHR_node_visibility': {'visible': true}}}]",
        "'meshes': [" PAINTED(0) "," PAINTED(
            1) "], 'nodes': [{'mesh': 0}, {'mesh': 1, " FAR_NODE
               "}], 'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0]}},"
               "{'alphaMode': 'BLEND', 'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0]}}]",
        "'meshes': [" PAINTED(0) "," PAINTED(
            1) "], 'nodes': [{'mesh': 0}, {'mesh': 1, " FAR_NODE
               "}], 'materials': [{}, {'alphaMode': 'MASK', 'pbrMetallicRoughness': "
               "{'baseColorFactor': [1, 1, 1, 0.4]}}]",
        "'meshes': [{'primitives': [" SKINNED
        "]}], 'skins': [{'joints': [2, 2]}], 'nodes': [{'mesh': 0}, {'mesh': 0, 'skin': 0}, "
        "{'scale': [0, 0, 0], " FAR_NODE "}]",
        // Only the joint of the upper points is scaled away.
        "'meshes': [{'primitives': [" SQUARE
        "]}, {'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 4, 'WEIGHTS_0': 5}, "
        "'mode': 0}]}], 'skins': [{'joints': [0, 2]}],"
        "'nodes': [{'mesh': 0}, {'mesh': 1, 'skin': 0}, {'scale': [0, 0, 0], " FAR_NODE "}]"};
    for (size_t i = 0; i < COUNT_OF(hiding); i++) {
        write_gltf(hiding[i]);
        assert_spans_x("model.gltf", 0, 1);
    }
}

TEST(a_skin_takes_its_winding_from_its_node) {
    write_gltf("'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 4, "
               "'WEIGHTS_0': 5}, 'indices': 2, 'material': 0}]}], 'materials': [{}],"
               "'skins': [{'joints': [2, 2]}], 'nodes': [{'scale': [-1, 1, 1], 'children': [1, "
               "2]}, {'mesh': 0, 'skin': 0}, {}]");
    assert_spans_x("model.gltf", -1, 0);
    assert_string_equal(run_pivotry(0, "render model.gltf --view front -o a.png")->err, "");
    assert_contains(run_pivotry(0, "render model.gltf --view back -o a.png")->err, "blank");
}

TEST(together_makes_each_file_a_part_and_reconciles_units) {
    static const char inch[] =
        "<model unit='inch'><resources><object id='1' name='pin'><mesh><vertices><vertex x='0' "
        "y='0' z='0'/><vertex x='-1' y='0' z='0'/><vertex x='0' y='0' z='2'/></vertices>"
        "<triangles><triangle v1='0' v2='1' "
        "v3='2'/></triangles></mesh></object></resources><build><item "
        "objectid='1'/></build></model>";
    assert_true(write_3mf("a.3mf", inch, strlen(inch), ZIP_CM_STORE));
    write_gltf(SQUARE_MESH "'nodes': [{'mesh': 0}]");
    run_shell("mkdir set");
    write_text("set/p10.stl", TRIANGLE_STL);
    write_text("set/p9.obj", ASSEMBLY_OBJ);
    assert_parts("--together a.3mf set model.gltf",
                 "a.3mf(pin),p9.obj(frame(bolt,nut),lid),p10.stl,model.gltf(tile)");
    assert_bounds("--together model.gltf a.3mf", pvy_xyz(-0.0254, 0, 0), pvy_xyz(1, 1, 0.0508));
    assert_bounds("--together set/p10.stl a.3mf model.gltf --hide a.3mf", pvy_xyz(0, 0, 0),
                  pvy_xyz(1 / 0.0254, 1 / 0.0254, 3));
    assert_contains(run_pivotry(0, "info --together set a.3mf --json")->out, "\"unit\": \"inch\"");
    assert_string_equal(run_pivotry(1, "fit --together a.3mf absent.stl")->err,
                        "pivotry: absent.stl: No such file or directory\n");
    assert_contains(run_pivotry(2, "fit a.3mf model.gltf")->err, "--together");
}

// Each file after the first has its meshes, materials, images, joints and tracks renumbered.
TEST(a_file_looks_and_moves_the_same_among_others) {
    write_sliding_gltf();
    run_shell("cp -r '" TEST_FILES "'/* .");
    write_text("gray.obj", "mtllib gray.mtl\nusemtl gray\n" BOX_OBJ);
    write_text("gray.mtl", "newmtl gray\nmap_Kd gray.png\n");
    run_pivotry(0, "render text.stl --size 4 --background '#808080' -o gray.png");
    static const char *const files[] = {"skinned.gltf", "slope.obj",  "parts.3mf",
                                        "meshopt.glb",  "model.gltf", "materials.gltf"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *pose = i == 4 ? "--animation slide --time 1" : "";
        const outcome *result = run_shell(
            "how='--up y --view -70,-10 --size 64 %s'; \"$pivotry\" render %s $how -o "
            "alone.png && ln -sf %s again-%s && "
            "\"$pivotry\" render --together gray.obj %s skinned.gltf model.gltf meshopt.glb "
            "again-%s --only 'again-*' $how -o among.png && cmp alone.png among.png",
            pose, files[i], files[i], files[i], files[i], files[i]);
        REQUIRE(result->status == 0, "%s: %s%s", files[i], result->out, result->err);
    }
    assert_clips("--together model.gltf model.gltf", "slide 2,Animation 1 0,Animation 2 0");
}

TEST(together_is_one_job_that_depends_on_every_file) {
    write_text("a.obj", BOX_OBJ);
    write_text("b.stl", TRIANGLE_STL);
    const char *again = "echo b.stl | \"$pivotry\" render a.obj --files-from - --together -o "
                        "both.png --skip-existing --report -";
    run_shell("touch -d yesterday a.obj b.stl");
    assert_contains(run_shell("%s", again)->out, "\"ok\"");
    assert_contains(run_shell("%s", again)->out, "\"skipped\"");
    assert_contains(run_shell("touch -d tomorrow b.stl; %s", again)->out, "\"ok\"");
}

RUN_TESTS(CASE(info_gives_each_part_with_all_below_it),
          CASE(each_format_gives_its_names_and_hierarchy),
          CASE(only_and_hide_take_globs_names_and_ids),
          CASE(focus_fits_as_only_does_and_draws_the_rest), CASE(a_name_stays_text),
          CASE(what_a_file_hides_is_not_framed), CASE(a_skin_takes_its_winding_from_its_node),
          CASE(together_makes_each_file_a_part_and_reconciles_units),
          CASE(a_file_looks_and_moves_the_same_among_others),
          CASE(together_is_one_job_that_depends_on_every_file))
