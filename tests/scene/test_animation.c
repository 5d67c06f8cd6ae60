// Poses against positions that were worked out by hand, and the fit of a whole clip.
#include "pivotry/fit.h"
#include "scene/fit_points.h"
#include "support/gltf.h"
#include "support/programs.h"
#include "support/testing.h"

#define SQUARE_MESH "'meshes': [{'primitives': [" SQUARE "]}],"
#define SKINNED_MESH                                                                               \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 4, 'WEIGHTS_0': 5}, "   \
    "'indices': 2}]}],"

// One channel, whose times are accessor 8 and whose values are accessor 9.
#define CLIP(node, path, kind)                                                                     \
    "'animations': [{'name': 'go', 'samplers': [{'input': 8, 'output': 9, 'interpolation': '" kind \
    "'}],"                                                                                         \
    "'channels': [{'sampler': 0, 'target': {'node': " #node ", 'path': '" path "'}}]}]"

static struct model load_clip(void) {
    struct model model;
    failure why = {0};
    const char *path = "model.gltf";
    REQUIRE(load_model(&path, 1, (load_settings){0}, &(scene_settings){.animation = "go"}, &model,
                       &why),
            "%s", why.message);
    return model;
}

// The square's corner that is at (1, 1, 0) before it is posed.
static pvy_vec3 corner_at(double time) {
    struct model model = load_clip();
    draw_list posed;
    assert_true(scene_evaluate(&model.scene, time, NULL, &posed, &(failure){0}));
    const instance *placed = posed.instances.items;
    pvy_vec3 corner =
        pvy_transform(&placed->transform, mesh_position(draw_list_mesh(&posed, placed->mesh), 2));
    draw_list_free(&posed);
    model_free(&model);
    return corner;
}

static void add_three_translations(void) {
    GLTF_FLOATS(1, 0.1F, 1.1F, 3.1F);
    GLTF_FLOATS(3, 0, 0, 2, 10, 0, 2, 10, 4, 2);
}

TEST(linear_keys_hold_at_both_ends_and_keep_the_other_properties) {
    add_three_translations();
    write_gltf(SQUARE_MESH "'nodes': [{'children': [1], 'scale': [2, 2, 2], 'translation': [9, 9, "
                           "9]}, {'mesh': 0}]," CLIP(0, "translation", "LINEAR"));
    assert_point(corner_at(0), pvy_xyz(2, 2, 2), 1e-5);
    assert_point(corner_at(0.35), pvy_xyz(4.5, 2, 2), 1e-5);
    assert_point(corner_at(2.1), pvy_xyz(12, 4, 2), 1e-5);
    assert_point(corner_at(99), pvy_xyz(12, 6, 2), 1e-5);
}

TEST(step_keys_change_at_the_very_time_that_was_written) {
    add_three_translations();
    write_gltf(SQUARE_MESH "'nodes': [{'mesh': 0}]," CLIP(0, "translation", "STEP"));
    assert_point(corner_at(1.099), pvy_xyz(1, 1, 2), 0);
    assert_point(corner_at(1.1), pvy_xyz(11, 1, 2), 0);
}

// A Hermite spline gives any cubic back. This one is z = t^3 - 4t, from t = 1 to 3.
TEST(a_cubic_spline_follows_its_tangents) {
    GLTF_FLOATS(1, 1, 3);
    GLTF_FLOATS(3, 0, 0, 77, 0, 0, -3, 0, 0, -1, 0, 0, 23, 0, 0, 15, 0, 0, 77);
    write_gltf(SQUARE_MESH "'nodes': [{'mesh': 0}]," CLIP(0, "translation", "CUBICSPLINE"));
    for (int i = 0; i <= 8; i++) {
        double t = 1 + i / 4.0;
        assert_near(corner_at(t).z, t * t * t - 4 * t, 1e-9);
    }
}

// The second key is a third of a turn about Z, with the opposite sign.
static void write_turn(void) {
    GLTF_FLOATS(1, 0, 1);
    GLTF_FLOATS(4, 0, 0, 0, 1, 0, 0, -0.8660254F, -0.5F);
    write_gltf(SQUARE_MESH
               "'nodes': [{'mesh': 0, 'matrix': [3,0,0,0, 0,3,0,0, 0,0,3,0, 0,0,5,1]}]," CLIP(
                   0, "rotation", "LINEAR"));
}

TEST(a_rotation_goes_the_short_way_at_an_even_speed) {
    write_turn();
    for (int i = 0; i <= 4; i++) {
        double angle = pvy_radians(45 + 30 * i);
        assert_point(corner_at(i / 4.0), pvy_xyz(sqrt(18) * cos(angle), sqrt(18) * sin(angle), 5),
                     1e-5);
    }
}

TEST(a_skin_follows_its_joints_and_not_its_node) {
    add_three_translations();
    GLTF_FLOATS(16, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,
                0, 0, 0, -2, 1);
    write_gltf(
        SKINNED_MESH
        "'skins': [{'joints': [2, 0], 'inverseBindMatrices': 10}], 'nodes': [{}, {'mesh': 0, "
        "'skin': 0, 'translation': [50, 0, 0]}, {'children': [0], 'scale': [1, 3, 1]}]," CLIP(
            0, "translation", "LINEAR"));
    assert_point(corner_at(2.1), pvy_xyz(11, 9, 0), 1e-5);
}

TEST(morph_weights_are_played_before_the_skin) {
    GLTF_FLOATS(1, 0, 2);
    GLTF_FLOATS(1, 0, 1, 4, 0);
    GLTF_FLOATS(3, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0);
    write_gltf(
        "'meshes': [{'weights': [9, 9], 'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': "
        "4, 'WEIGHTS_0': 5}, 'indices': 2, 'targets': [{'POSITION': 10}, {'POSITION': 0}]}]}],"
        "'skins': [{'joints': [1, 1]}], 'nodes': [{'mesh': 0, 'skin': 0}, {'scale': [1, 1, "
        "10]}]," CLIP(0, "weights", "LINEAR"));
    assert_point(corner_at(0.5), pvy_xyz(1.75, 1.75, 10), 1e-6);
    struct model rest = load_file("model.gltf");
    assert_point(rest.drawn.box.max, pvy_xyz(10, 10, 90), 1e-6);
    model_free(&rest);
}

// The gaps between the picture's edges and the corners of the turning square, at many more times
// than a fit samples.
static pvy_insets gaps_through_turn(const pvy_camera *camera) {
    pvy_insets gaps = {HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL};
    for (int i = 0; i < 4 * 1001; i++) {
        const int step = i / 4;
        pvy_vec3 corner = pvy_rotate(pvy_quat_about(pvy_xyz(0, 0, 1), pvy_radians(0.12 * step)),
                                     pvy_xyz(3 * (i & 1), 1.5 * (i & 2), 5));
        pvy_vec2 pixel;
        assert_false(pvy_project(camera, corner, &pixel));
        gaps = (pvy_insets){fmin(gaps.top, pixel.y), fmin(gaps.right, camera->width - pixel.x),
                            fmin(gaps.bottom, camera->height - pixel.y), fmin(gaps.left, pixel.x)};
    }
    return gaps;
}

TEST(one_fit_holds_the_whole_clip_tightly) {
    write_turn();
    run_shell(
        "\"$pivotry\" fit model.gltf --animation go --size 900x300 --margin 0.1 --json >clip.json; "
        "\"$pivotry\" fit model.gltf --time 0 --size 900x300 --margin 0.1 --json >moment.json");
    pvy_camera camera = load_camera("clip.json");
    pvy_insets gaps = gaps_through_turn(&camera);
    assert_near(gaps.top, 30, 0.05);
    assert_near(gaps.bottom, 30, 0.05);
    assert_near(gaps.left, gaps.right, 0.05);
    camera = load_camera("moment.json");
    assert_true(gaps_through_turn(&camera).top < 0);
}

TEST(a_fit_holds_a_brief_key_and_the_parts_that_keep_still) {
    GLTF_FLOATS(1, 0, 0.5013F, 0.5014F, 0.5015F, 1);
    GLTF_FLOATS(3, 0, 0, 0, 0, 0, 0, 0, 0, 40, 0, 0, 0, 0, 0, 0);
    write_gltf(SKINNED_MESH
               "'skins': [{'joints': [2, 2]}], 'nodes': [{'mesh': 0, 'translation': [-7, 0, 0]}, "
               "{'mesh': 0, 'skin': 0}, {}]," CLIP(2, "translation", "LINEAR"));
    struct model model = load_clip();
    fit_points points;
    pvy_box box;
    assert_true(
        gather_fit_points(&model.scene, &model.drawn, (fit_wishes){0}, &points, &(failure){0}));
    draw_list_free(&model.drawn);
    assert_false(pvy_bounding_box(points.sets, points.count, &box));
    assert_point(box.min, pvy_xyz(-7, 0, 0), 0);
    assert_point(box.max, pvy_xyz(1, 1, 40), 0);
    fit_points_free(&points);
    model_free(&model);
}

TEST(a_clip_may_begin_with_nothing_in_sight) {
    GLTF_FLOATS(1, 0, 1);
    GLTF_FLOATS(3, 0, 0, 0, 1, 1, 1);
    write_gltf(SQUARE_MESH
               "'nodes': [{'mesh': 0, 'scale': [0, 0, 0]}]," CLIP(0, "scale", "LINEAR"));
    assert_string_equal(run_pivotry(0, "render model.gltf --animation go --size 32 -o a.webp")->err,
                        "");
    assert_contains(run_pivotry(1, "render model.gltf -o a.png")->err, "nothing to draw");
}

TEST(a_damaged_channel_is_a_warning_and_only_when_it_is_played) {
    static const struct {
        float times[3];
        size_t values;
        const char *cause;
    } damaged[] = {{{0, 2, 1}, 9, "out of order"},
                   {{0, 1, 2}, 6, "3 times and 6 numbers"},
                   {{0, NAN, 2}, 9, "not finite"}};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        add_gltf_floats(1, damaged[i].times, 3);
        add_gltf_floats(3, (float[9]){5, 5, 5}, damaged[i].values);
        write_gltf(SQUARE_MESH "'nodes': [{'mesh': 0}]," CLIP(0, "translation", "LINEAR"));
        assert_string_equal(run_pivotry(0, "info model.gltf")->err, "");
        assert_contains(run_pivotry(0, "info model.gltf --time 1")->err, damaged[i].cause);
        assert_point(corner_at(0), pvy_xyz(1, 1, 0), 0);
    }
}

RUN_TESTS(CASE(linear_keys_hold_at_both_ends_and_keep_the_other_properties),
          CASE(step_keys_change_at_the_very_time_that_was_written),
          CASE(a_cubic_spline_follows_its_tangents),
          CASE(a_rotation_goes_the_short_way_at_an_even_speed),
          CASE(a_skin_follows_its_joints_and_not_its_node),
          CASE(morph_weights_are_played_before_the_skin),
          CASE(one_fit_holds_the_whole_clip_tightly),
          CASE(a_fit_holds_a_brief_key_and_the_parts_that_keep_still),
          CASE(a_clip_may_begin_with_nothing_in_sight),
          CASE(a_damaged_channel_is_a_warning_and_only_when_it_is_played))
