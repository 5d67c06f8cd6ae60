// The calls of libpivotry-render. The tests of the Python package go through them too.
#include "api/handles.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/shapes.h"

static rgba8 color_at(const planes *drawn, const pvy_camera *camera, pvy_vec3 point) {
    pvy_vec2 pixel = {0, 0};
    pvy_project(camera, point, &pixel);
    const uint8_t *color = drawn->color[(int)pixel.y * SIDE + (int)pixel.x];
    return (rgba8){color[0], color[1], color[2], color[3]};
}

TEST(the_library_frames_and_draws_as_the_command_does) {
    write_z_chair_obj("chair.obj", STRAY_OBJ);
    run_pivotry(0, "render chair.obj --size 48 --auto --shadow --exposure 1 --background '#102030' "
                   "-o chair.png");
    pvy_scene *scene = open_scene("chair.obj");
    pvy_camera camera = pvy_default_camera();
    pvy_set_viewport(&camera, SIDE, SIDE);
    pvy_framing framing = pvy_default_framing();
    framing.choose_up = framing.best_view = framing.ignore_outliers = framing.shadow = true;
    assert_true(pvy_fit_scene(scene, &camera, &framing, &camera, 1, NULL));
    planes drawn;
    assert_true(draw_scene(scene, camera,
                           (pvy_render_options){.background = {16, 32, 48, 255},
                                                .exposure = 1,
                                                .shadow = true,
                                                .ignore_outliers = true},
                           &drawn, NULL));
    picture wanted = load_png("chair.png");
    assert_memory_equal(drawn.color, wanted.pixels, sizeof drawn.color);
    free(wanted.pixels);
    pvy_free_scene(scene);
}

TEST(a_derived_scene_outlasts_its_source) {
    pvy_scene *whole =
        pvy_load_scene_from_memory(ASSEMBLY_OBJ, strlen(ASSEMBLY_OBJ), NULL, NULL, NULL);
    pvy_scene_options options = {.hide = {(const char *[]){"bolt", "l*"}, 2}};
    pvy_scene *nut = pvy_derive_scene(whole, &options, NULL);
    options.hide.items = (const char *[]){"nuts", NULL};
    assert_error(pvy_derive_scene(whole, &options, &error), PVY_ERROR_ARGUMENT, "is null");
    options.hide.count = 1;
    assert_error(pvy_derive_scene(whole, &options, &error), PVY_ERROR_ARGUMENT,
                 "did you mean \"nut\"");
    assert_int_equal(pvy_describe_scene(whole).triangles, 3);
    pvy_free_scene(whole);

    pvy_scene_info info = pvy_describe_scene(nut);
    assert_true(info.triangles == 1 && info.parts == 4 && info.box.min.x == 10);
    planes drawn;
    pvy_item part;
    assert_true(draw_scene(nut, frame_scene(nut), (pvy_render_options){0}, &drawn, NULL));
    assert_true(pvy_get_item(nut, PVY_ITEM_PART, (size_t)drawn.id[PIXELS - 6 * SIDE + 6], &part));
    assert_string_equal(part.text, "nut");
    assert_int_equal(part.parent, 0);
    assert_false(pvy_get_item(nut, PVY_ITEM_PART, 4, &part));
    pvy_free_scene(nut);
}

TEST(bytes_may_be_an_archive_and_reach_no_file_on_the_disk) {
    run_shell("cp " TEST_FILES "/slope.* " TEST_FILES "/quarters.png .");
    const char *const names[] = {"slope.obj", "slope.zip"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t size = 0;
        char *bytes = read_bytes(names[i], &size);
        pvy_scene *scene = pvy_load_scene_from_memory(
            bytes, size, names[i], &(pvy_load_options){.side_files = PVY_SIDE_FILES_ANY}, NULL);
        free(bytes);
        assert_int_equal(pvy_describe_scene(scene).warnings, 1 - i);
        pvy_free_scene(scene);
    }
    assert_error(pvy_load_scene_from_memory(NULL, 0, "a\033.stl", NULL, &error), PVY_ERROR_FILE,
                 "a?.stl: the file is empty");
}

static const double square[][4] = {{0, 0, 0, 9}, {1, 0, 0, 9}, {1, 1, 0, 9}, {0, 1, 0, 9}};
static const uint16_t halves[] = {0, 1, 2, 0, 2, 3};

static pvy_part_arrays square_part(void) {
    pvy_part_arrays part = {.mesh = pvy_triangle_mesh(pvy_double_points(square[0], 4), NULL, 2)};
    part.mesh.vertices.stride = sizeof *square;
    part.mesh.indices = halves;
    part.mesh.index_type = PVY_UINT16;
    return part;
}

TEST(arrays_give_parts_with_colors_and_a_texture) {
    pvy_mat4 shift = pvy_mat4_identity();
    shift.m[12] = 1;
    pvy_part_arrays parts[] = {square_part(), square_part()};
    parts[0].colors = (const uint8_t[]){255, 0, 0, 255, 0, 0, 0, 0};
    parts[0].colors_per_primitive = true;
    parts[1].mesh.vertices.transform = &shift;
    parts[1].uvs = (const float[]){0, 0, 1, 0, 1, 1, 0, 1};
    parts[1].texture = (const uint8_t[]){0, 255, 0, 255, 0, 0, 255, 255};
    parts[1].texture_width = 1;
    parts[1].texture_height = 2;
    pvy_scene *scene = pvy_create_scene(parts, 2, NULL);
    pvy_camera camera = frame_scene(scene);
    planes drawn;
    assert_true(draw_scene(scene, camera, (pvy_render_options){.unlit = true}, &drawn, NULL));
    assert_color(color_at(&drawn, &camera, pvy_xyz(0.75, 0.25, 0)), (rgba8){255, 0, 0, 255}, 0);
    assert_color(color_at(&drawn, &camera, pvy_xyz(0.25, 0.75, 0)), (rgba8){0}, 0);
    assert_color(color_at(&drawn, &camera, pvy_xyz(1.5, 0.75, 0)), (rgba8){0, 255, 0, 255}, 60);
    assert_color(color_at(&drawn, &camera, pvy_xyz(1.5, 0.25, 0)), (rgba8){0, 0, 255, 255}, 60);
    pvy_free_scene(scene);
}

TEST(wrong_arrays_are_refused) {
    pvy_part_arrays parts[7];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        parts[i] = square_part();
    }
    parts[0].mesh.vertices.count = 3;
    parts[1].mesh.vertices.stride = 12;
    parts[2].mesh.indices = NULL;
    parts[3].mesh.count = 0;
    parts[4].texture = (const uint8_t[4]){0};
    parts[5].mesh.count = SIZE_MAX / 2;
    parts[6].mesh.primitive = 3;
    const char *const causes[] = {"the index 3, and only 3 vertices",
                                  "stride",
                                  "too few vertices",
                                  "is empty",
                                  "texels a side",
                                  "limit",
                                  "primitive"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_error(pvy_create_scene(&parts[i], 1, &error), PVY_ERROR_ARGUMENT, causes[i]);
    }
}

TEST(null_and_wrong_arguments_are_errors) {
    pvy_part_arrays part = square_part();
    pvy_scene *scene = pvy_create_scene(&part, 1, NULL);
    pvy_camera camera = frame_scene(scene);
    pvy_camera odd = camera;
    odd.width = 10.5;
    planes drawn;
    char text[64];
    const pvy_error_kind wrong = PVY_ERROR_ARGUMENT;
    assert_error(pvy_load_scene(NULL, 1, NULL, &error), wrong, "no path");
    assert_error(pvy_load_scene((const char *[]){NULL}, 1, NULL, &error), wrong, "null");
    assert_error(
        pvy_load_scene((const char *[]){"a"}, 1, &(pvy_load_options){.side_files = 3}, &error),
        wrong, "side_files");
    assert_error(pvy_create_scene(NULL, 1, &error), wrong, "no part");
    assert_error(pvy_derive_scene(NULL, NULL, &error), wrong, "null");
    assert_error(pvy_derive_scene(scene, &(pvy_scene_options){.section = {0.6, 0.8, 0}}, &error),
                 wrong, "axis");
    assert_error(pvy_fit_scene(scene, NULL, NULL, &odd, 1, &error), wrong, "null");
    assert_error(pvy_fit_scene(scene, &camera, NULL, &odd, 2, &error), wrong, "one camera");
    assert_error(pvy_render(scene, &camera, NULL, 1, NULL, &error), wrong, "null");
    assert_error(draw_scene(scene, odd, (pvy_render_options){0}, &drawn, &error), wrong,
                 "whole pixels");
    assert_error(draw_scene(scene, camera, (pvy_render_options){.exposure = NAN}, &drawn, &error),
                 wrong, "exposure");
    assert_error(draw_scene(scene, camera, (pvy_render_options){.outlines = 3}, &drawn, &error),
                 wrong, "effect");
    assert_error(pvy_load_environment("absent.hdr", &error), PVY_ERROR_FILE,
                 "absent.hdr: No such file");
    assert_error(pvy_camera_to_json(&camera, text, sizeof text, &error), wrong, "needs");
    assert_error(pvy_camera_from_json(&camera, "{}", 2, &error), PVY_ERROR_FILE, "\"eye\"");
    assert_null(pvy_load_scene((const char *[]){"absent.stl"}, 1, NULL, NULL));
    pvy_free_scene(scene);
    pvy_free_scene(NULL);
    pvy_free_environment(NULL);
}

RUN_TESTS(CASE(the_library_frames_and_draws_as_the_command_does),
          CASE(a_derived_scene_outlasts_its_source),
          CASE(bytes_may_be_an_archive_and_reach_no_file_on_the_disk),
          CASE(arrays_give_parts_with_colors_and_a_texture), CASE(wrong_arrays_are_refused),
          CASE(null_and_wrong_arguments_are_errors))
