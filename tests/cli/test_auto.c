// --up auto, --view best, --ignore-outliers, and --auto, which asks for them all.
#include "pivotry/camera.h"
#include "support/gltf.h"
#include "support/programs.h"
#include "support/shapes.h"
#include "support/testing.h"

static const pvy_vec3 x_axis = {1, 0, 0}, y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

static pvy_camera fit(const char *arguments) {
    char command[256];
    snprintf(command, sizeof command, "fit --json %s >camera.json", arguments);
    assert_string_equal(run_pivotry(0, command)->err, "");
    return load_camera("camera.json");
}

// Whether the two calls give one eye and one orientation. The planes may differ.
static bool fit_alike(const char *first, const char *second) {
    pvy_camera a = fit(first);
    pvy_camera b = fit(second);
    return pvy_length(pvy_subtract(a.eye, b.eye)) < 1e-3 &&
           pvy_length(pvy_subtract(pvy_forward(&a), pvy_forward(&b))) < 1e-4 &&
           pvy_length(pvy_subtract(pvy_up(&a), pvy_up(&b))) < 1e-4;
}

static void render(const char *arguments) {
    char command[256];
    snprintf(command, sizeof command, "render --size 96 %s", arguments);
    assert_string_equal(run_pivotry(0, command)->err, "");
}

// The top left of the second is compared with all of the first. Rounding may move an edge or two.
static bool look_alike(const char *first, const char *second) {
    picture a = load_png(first);
    picture b = load_png(second);
    int different = 0;
    for (int y = 0; y < a.height; y++) {
        for (int x = 0; x < a.width; x++) {
            rgba8 ours = pixel_at(&a, x, y);
            rgba8 theirs = pixel_at(&b, x, y);
            different += abs(ours.g - theirs.g) + abs(ours.a - theirs.a) > 8 ? 1 : 0;
        }
    }
    free(a.pixels);
    free(b.pixels);
    return different < a.width * a.height / 50;
}

TEST(a_chair_is_stood_up_and_seen_from_the_front_and_above) {
    const pvy_vec3 poses[][2] = {{y_axis, z_axis}, {y_axis, {0, 0, -1}}, {z_axis, x_axis}};
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        write_chair_obj("chair.obj", poses[i][0], poses[i][1], "");
        pvy_camera camera = fit("chair.obj --up auto --view best");
        assert_point(camera.world_up, poses[i][0], 0);
        assert_true(pvy_dot(pvy_forward(&camera), poses[i][0]) < -0.1);
        assert_true(pvy_dot(pvy_forward(&camera), poses[i][1]) < -0.25);
    }
}

TEST(a_declared_up_is_kept) {
    write_chair_obj("chair.obj", x_axis, z_axis, "");
    write_x_chair_gltf();
    write_x_chair_3mf();
    assert_point(fit("chair.obj --auto").world_up, x_axis, 0);
    assert_point(fit("chair.gltf --auto").world_up, y_axis, 0);
    assert_point(fit("chair.3mf --auto").world_up, z_axis, 0);
    assert_point(fit("chair.gltf chair.obj --together --auto").world_up, y_axis, 0);
}

TEST(each_option_does_only_its_own_part) {
    write_z_chair_obj("chair.obj", "");
    write_z_chair_obj("stray.obj", STRAY_OBJ);
    assert_true(fit_alike("stray.obj", "stray.obj --up y --view 30,25"));
    assert_true(fit_alike("stray.obj --up auto", "stray.obj --up z"));
    assert_true(fit_alike("stray.obj --ignore-outliers", "chair.obj"));
    assert_point(fit("stray.obj --view best").world_up, y_axis, 0);
    assert_true(fit("stray.obj").distance > 200 && fit("stray.obj --view best").distance > 200);
    assert_true(fit_alike("stray.obj --auto", "stray.obj --up auto --view best --ignore-outliers"));
}

TEST(up_view_and_camera_win_over_auto) {
    write_z_chair_obj("chair.obj", "");
    write_z_chair_obj("stray.obj", STRAY_OBJ);
    assert_true(fit_alike("stray.obj --up x --auto", "chair.obj --up x --view best"));
    assert_true(fit_alike("stray.obj --view left --auto", "chair.obj --up z --view left"));
    assert_true(fit_alike("chair.obj --up auto --up x", "chair.obj --up x"));
    run_pivotry(0, "fit chair.obj --json --view 100,-10 >stored.json");
    assert_true(fit_alike("stray.obj --auto --camera stored.json", "chair.obj --view 100,-10"));
    assert_point(fit("chair.obj --up auto --camera stored.json").world_up, z_axis, 0);
}

TEST(a_clean_model_keeps_its_very_camera) {
    write_z_chair_obj("chair.obj", "");
    run_pivotry(0, "fit chair.obj --json >plain.json");
    run_pivotry(0, "fit chair.obj --json --ignore-outliers | cmp - plain.json");
    run_pivotry(0, "fit chair.obj --json --fit sphere >plain.json");
    run_pivotry(0, "fit chair.obj --json --fit sphere --ignore-outliers | cmp - plain.json");
}

TEST(every_kind_of_fit_ignores_a_stray_and_a_ground_plane) {
    static const char *const kinds[] = {"--ortho", "--fit sphere", "--fit turntable",
                                        "--fit cover --align 0,0 --inset 9,0,0,40"};
    write_z_chair_obj("chair.obj", "");
    write_z_chair_obj("stray.obj", STRAY_OBJ);
    write_z_chair_obj("ground.obj", GROUND_OBJ);
    for (size_t i = 0; i < 2 * COUNT_OF(kinds); i++) {
        char calls[2][128];
        snprintf(calls[0], sizeof calls[0], "chair.obj --up z %s", kinds[i / 2]);
        snprintf(calls[1], sizeof calls[1], "%s --up z --ignore-outliers %s",
                 i % 2 ? "stray.obj" : "ground.obj", kinds[i / 2]);
        REQUIRE(fit_alike(calls[0], calls[1]), "%s", calls[1]);
    }
}

TEST(outliers_are_still_drawn_and_lie_between_the_planes) {
    write_z_chair_obj("ground.obj", GROUND_OBJ);
    pvy_camera camera = fit("ground.obj --ignore-outliers --up z --view 0,45");
    assert_true(camera.lens.far_plane > pvy_depth_of(&camera, pvy_xyz(0, 60, 0)));
    render("ground.obj --ignore-outliers --up z --view 0,45 -o a.png");
    picture image = load_png("a.png");
    assert_true(pixel_at(&image, 0, 0).a == 255 && pixel_at(&image, 95, 95).a == 255);
    free(image.pixels);
}

TEST(ignored_strays_do_not_flatten_the_shading_of_points) {
    write_cloud_obj("clean.obj", "");
    write_cloud_obj("strays.obj", "v 300 200 500\nv -400 -100 -300\n");
    render("clean.obj -o clean.png");
    render("strays.obj --ignore-outliers -o strays.png");
    assert_true(look_alike("clean.png", "strays.png"));
}

TEST(a_part_in_focus_is_no_outlier_and_leaves_up_to_the_whole) {
    write_z_chair_obj("stray.obj", STRAY_OBJ);
    assert_true(fit_alike("stray.obj --focus stray --auto --view front",
                          "stray.obj --focus stray --up z --view front"));
}

#define FOUR(item) item "," item "," item "," item

TEST(what_moves_is_held_whole_among_ignored_outliers) {
    GLTF_FLOATS(1, 0, 1);
    GLTF_FLOATS(3, 0, 0, 0, 9, 0, 0);
    write_gltf("'meshes': [{'primitives': [" FOUR(FOUR(
        SQUARE)) "]}, {'primitives': [" SQUARE "]}],"
                 "'nodes': [{'mesh': 0}, {'name': 'speck', 'mesh': 1, 'scale': [0.01, 0.01, 0.01], "
                 "'translation': [0, 90, 0]}], 'animations': [{'samplers': [{'input': 8, 'output': "
                 "9}], "
                 "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}]");
    assert_true(fit_alike("model.gltf --animation 0 --ignore-outliers",
                          "model.gltf --animation 0 --hide speck"));
}

TEST(sheets_turntables_and_data_sets_follow_the_choice) {
    write_chair_obj("chair.obj", z_axis, y_axis, ""); // The default view is of its back.
    write_chair_obj("stray.obj", z_axis, y_axis, STRAY_OBJ);
    render("chair.obj --auto --fit cover -o best.png");
    render("chair.obj --up z --view best --view top --fit cover --size 192x96 -o sheet.png");
    assert_true(look_alike("best.png", "sheet.png"));
    render("chair.obj --up z --view best --fit turntable -o swept.png");
    render("stray.obj --auto --turntable 2 -o turn");
    assert_true(look_alike("swept.png", "turn/0000.png"));
    render("chair.obj --up z --around 2 -o plain");
    render("stray.obj --auto --around 2 -o automatic");
    assert_true(look_alike("plain/0001.png", "automatic/0001.png"));
}

TEST(each_file_of_a_batch_gets_its_own_choice) {
    write_z_chair_obj("z.obj", STRAY_OBJ);
    write_chair_obj("y.obj", y_axis, z_axis, "");
    render("z.obj y.obj --auto --jobs 1 -o batch");
    render("z.obj --auto -o - | cmp - batch/z.obj.png");
    render("y.obj --auto -o - | cmp - batch/y.obj.png");
}

TEST(auto_takes_the_first_plate_unless_parts_are_named) {
    write_two_plates("a.3mf");
    assert_true(fit_alike("a.3mf --auto", "a.3mf --view best --only 'Plate 1'"));
    assert_false(fit_alike("a.3mf --auto", "a.3mf --view best --ignore-outliers"));
    assert_true(fit_alike("a.3mf --auto --hide 'Plate 1'", "a.3mf --view best --only 'Plate 2'"));
    assert_true(fit_alike("a.3mf --auto --only 'Plate 2'", "a.3mf --view best --only 'Plate 2'"));
    assert_true(fit_alike("a.3mf --auto --focus 'Plate 2'", "a.3mf --view best --only 'Plate 2'"));
}

RUN_TESTS(CASE(a_chair_is_stood_up_and_seen_from_the_front_and_above), CASE(a_declared_up_is_kept),
          CASE(each_option_does_only_its_own_part), CASE(up_view_and_camera_win_over_auto),
          CASE(a_clean_model_keeps_its_very_camera),
          CASE(every_kind_of_fit_ignores_a_stray_and_a_ground_plane),
          CASE(outliers_are_still_drawn_and_lie_between_the_planes),
          CASE(ignored_strays_do_not_flatten_the_shading_of_points),
          CASE(a_part_in_focus_is_no_outlier_and_leaves_up_to_the_whole),
          CASE(what_moves_is_held_whole_among_ignored_outliers),
          CASE(sheets_turntables_and_data_sets_follow_the_choice),
          CASE(each_file_of_a_batch_gets_its_own_choice),
          CASE(auto_takes_the_first_plate_unless_parts_are_named))
