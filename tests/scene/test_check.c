#include "scene/check.h"
#include "support/gltf.h"
#include "support/lathe.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"

static mesh_check check_file(const char *path) {
    struct model model = load_file(path);
    mesh_check result;
    assert_true(check_draw_list(&model.drawn, &result, &(failure){0}));
    assert_int_equal(result.listed.count, result.open_edges + result.non_manifold_edges);
    free(result.listed.items);
    model_free(&model);
    return result;
}

static mesh_check check_text(const char *text) {
    write_text("a.obj", text);
    return check_file("a.obj");
}

// `between` is put after each solid.
static mesh_check check_solids(const lathe *solids, size_t count, const char *between) {
    FILE *file = fopen("a.obj", "w");
    for (size_t i = 0; i < count; i++) {
        put_lathe(file, &solids[i]);
        fputs(between, file);
    }
    fclose(file);
    return check_file("a.obj");
}

static void assert_solid(mesh_check found, size_t shells, double volume) {
    assert_true(found.watertight);
    assert_int_equal(found.shells, shells);
    assert_near(found.volume / volume, 1, 1e-6);
}

static void assert_faults(mesh_check found, size_t open, size_t non_manifold, size_t shells) {
    assert_false(found.watertight);
    assert_int_equal(found.open_edges, open);
    assert_int_equal(found.non_manifold_edges, non_manifold);
    assert_int_equal(found.shells, shells);
}

static lathe inside_out(lathe solid) {
    lathe turned = solid;
    for (int i = 0; i < solid.count; i++) {
        turned.profile[i] = solid.profile[solid.count - 1 - i];
    }
    return turned;
}

static lathe box_at(double side, pvy_vec3 foot) {
    lathe box = make_tube(0, side / sqrt(2), side, 4);
    box.shift = foot;
    return box;
}

TEST(volume_and_area_are_the_worked_ones_at_any_scale_and_place) {
    for (int i = 0; i < 2 * WORKED_SOLIDS; i++) {
        lathe solid = worked_solid(i / 2);
        solid.groups = i % 2;
        mesh_check found = check_solids(&solid, 1, "");
        assert_solid(found, 1, lathe_volume(&solid));
        assert_near(found.area / lathe_area(&solid), 1, 1e-6);
    }
    const lathe solids[] = {worked_solid(0), worked_solid(2)};
    assert_near(lathe_volume(&solids[0]), 12, 1e-12);
    assert_near(lathe_area(&solids[0]), 32, 1e-12);
    assert_near(lathe_volume(&solids[1]) / (6 * PVY_PI * PVY_PI), 1, 0.005);
    assert_near(lathe_area(&solids[1]) / (12 * PVY_PI * PVY_PI), 1, 0.005);
}

TEST(a_cavity_is_taken_away_and_a_solid_that_is_inside_out_is_not) {
    lathe outer = box_at(4, pvy_xyz(0, 0, 0));
    lathe inner = box_at(2, pvy_xyz(0, 0, 1));
    lathe island = box_at(1, pvy_xyz(0, 0, 1.5));
    lathe apart = box_at(2, pvy_xyz(10, 0, 0));
    assert_solid(check_solids((lathe[]){inside_out(inner), outer}, 2, ""), 2, 56);
    assert_solid(check_solids((lathe[]){inside_out(outer), inner}, 2, ""), 2, 56);
    assert_solid(check_solids((lathe[]){outer, inside_out(inner), island}, 3, ""), 3, 57);
    assert_solid(check_solids((lathe[]){outer, inside_out(apart)}, 2, ""), 2, 72);
    assert_solid(check_solids((lathe[]){outer, inside_out(inner)}, 2, "o next\n"), 2, 72);
}

TEST(faces_that_are_wound_the_wrong_way_do_not_change_the_volume) {
    char text[] = BOX_OBJ;
    memcpy(strstr(text, "f 5 6 7 8"), "f 8 7 6 5", sizeof "f 8 7 6 5" - 1);
    assert_solid(check_text(text), 1, 64);
}

TEST(open_and_non_manifold_edges_are_counted) {
    char text[] = BOX_OBJ;
    *strstr(text, "f 5 6 7 8") = '#';
    assert_faults(check_text(text), 4, 0, 1);
    assert_faults(check_text(BOX_OBJ "v 9 9 9\nf 1 2 9\n"), 2, 1, 1);
    assert_faults(check_text(ASSEMBLY_OBJ), 9, 0, 3);
    assert_faults(check_text("v 0 0 0\nv 1 0 0\nl 1 2\n"), 0, 0, 0);
    // A gap of a ten-thousandth is a real one.
    assert_faults(check_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1e-4 0\nv 1 1 0\nf 1 2 3\nf 4 5 3\n"),
                  6, 0, 2);
}

TEST(solids_that_touch_are_apart_if_the_file_says_so) {
    const lathe stack[] = {box_at(2, pvy_xyz(0, 0, 0)), box_at(2, pvy_xyz(0, 0, 2))};
    assert_false(check_solids(stack, 2, "").watertight);
    assert_solid(check_solids(stack, 2, "o next\n"), 2, 16);
    assert_solid(
        check_text("v 0 0 0\nv 0 0 1\nv 1 0 0\nv 0 1 0\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
                   "v 0 0 0\nv 0 0 1\nv -1 0 0\nv 0 -1 0\nf 5 7 6\nf 5 6 8\nf 5 8 7\nf 6 7 8\n"),
        2, 1.0 / 3);
}

// Each mesh is a corner of the unit cube. Its face at x = 0 is a primitive of its own in the first,
// missing in the second, and with the rest in the third.
static mesh_check check_corners(const char *nodes, const char *roots) {
    GLTF_FLOATS(3, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1);
    GLTF_FLOATS(3, 0, 0, 0, 0, 0, 1, 0, 1, 0);
    GLTF_FLOATS(3, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1,
                0, 0, 0, 0, 0, 1, 0, 1, 0);
    char members[1024];
    snprintf(members, sizeof members,
             "'meshes': [{'primitives': [{'attributes': {'POSITION': 8}}, {'attributes': "
             "{'POSITION': 9}}]},"
             "{'primitives': [{'attributes': {'POSITION': 8}}]}, {'primitives': [{'attributes': "
             "{'POSITION': 10}}]}], 'nodes': [%s], 'scenes': "
             "[{'nodes': [%s]}]",
             nodes, roots);
    write_gltf(members);
    return check_file("model.gltf");
}

TEST(instances_count_each_with_its_own_transform) {
    const double area = 1.5 + sqrt(3) / 2;
    mesh_check found = check_corners("{'mesh': 0}, {'mesh': 0, 'scale': [-1, 1, 1]}, "
                                     "{'mesh': 0, 'scale': [2, 2, -2], 'translation': [9, 0, 0]}",
                                     "0, 1, 2");
    assert_solid(found, 3, 10.0 / 6);
    assert_near(found.area, 6 * area, 1e-6);
    found = check_corners("{'mesh': 0, 'scale': [1, 2, 3]}", "0");
    assert_solid(found, 1, 1);
    assert_near(found.area, 1 + 1.5 + 3 + 3.5, 1e-6);
    assert_solid(check_corners("{'mesh': 1}, {'mesh': 1, 'scale': [-1, 1, 1]}", "0, 1"), 1,
                 2.0 / 6);
    assert_solid(check_corners("{'mesh': 2}, {'mesh': 2, 'scale': [1, -2, 3]}", "0, 1"), 2,
                 7.0 / 6);
    assert_faults(check_corners("{'mesh': 1}, {'mesh': 1}", "0, 1"), 6, 0, 2);
}

TEST(info_checks_only_when_asked) {
    write_text("box.obj", BOX_OBJ);
    write_text("open.stl", TRIANGLE_STL);
    assert_null(strstr(run_pivotry(0, "info box.obj --json")->out, "watertight"));
    const char *const closed[] = {
        "\"watertight\": true", "\"open_edges\": 0", "\"non_manifold_edges\": 0",
        "\"shells\": 1",        "\"area\": 96.0",    "\"volume\": 64.0"};
    const outcome *result = run_pivotry(0, "info box.obj --json --check");
    for (size_t i = 0; i < COUNT_OF(closed); i++) {
        assert_contains(result->out, closed[i]);
    }
    char flipped[] = BOX_OBJ;
    memcpy(strstr(flipped, "f 5 6 7 8"), (char[]){'f', ' ', '7', ' ', '6', ' ', '5'}, 7);
    write_text("flipped.obj", flipped);
    assert_contains(run_pivotry(0, "info flipped.obj --check")->out,
                    "flipped_triangles  2\ninside_out_parts   0\n");
    write_text("inward.obj",
               "v 0 0 0\nv 0 0 1\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n");
    assert_contains(run_pivotry(0, "info inward.obj --check")->out,
                    "flipped_triangles  0\ninside_out_parts   1\n");
    assert_contains(run_pivotry(0, "info open.stl --json --check")->out, "\"volume\": null");
    assert_contains(run_pivotry(0, "info open.stl --check")->out,
                    "watertight         no\nopen_edges         3\n");
}

RUN_TESTS(CASE(volume_and_area_are_the_worked_ones_at_any_scale_and_place),
          CASE(a_cavity_is_taken_away_and_a_solid_that_is_inside_out_is_not),
          CASE(faces_that_are_wound_the_wrong_way_do_not_change_the_volume),
          CASE(open_and_non_manifold_edges_are_counted),
          CASE(solids_that_touch_are_apart_if_the_file_says_so),
          CASE(instances_count_each_with_its_own_transform), CASE(info_checks_only_when_asked))
