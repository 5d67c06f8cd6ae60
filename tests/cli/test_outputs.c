// --outputs, and the poses that go with a folder of frames.
#include "support/lights.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"

#include <jansson.h>
#include <unistd.h>

enum { WIDTH = 64, HEIGHT = 48, PIXELS = WIDTH * HEIGHT };

#define RENDER "render box.obj --size 64x48 "

static const char *listing(const char *folder) {
    return run_shell("cd %s && LC_ALL=C ls | tr '\\n' ' '", folder)->out;
}

static void read_array(const char *path, const char *type, void *values) {
    size_t size = 0;
    char *bytes = read_bytes(path, &size);
    assert_memory_equal(bytes, "\x93NUMPY\1\0v\0", 10);
    assert_int_equal(size, 128 + 4 * PIXELS);
    assert_int_equal(bytes[127], '\n');
    memcpy(values, bytes + 128, size - 128);
    bytes[127] = '\0';
    assert_contains(bytes + 10, type);
    assert_contains(bytes + 10, "'fortran_order': False, 'shape': (48, 64)}");
    free(bytes);
}

// 0 on the surface of BOX_OBJ.
static double distance_from_box(pvy_vec3 point) {
    return fmax(fmax(fabs(point.x - 1), fabs(point.y)), fabs(point.z + 1)) - 2;
}

static void count_on_box(pvy_vec3 point, int *count) {
    assert_near(distance_from_box(point), 0, 4e-6);
    ++*count;
}

TEST(the_planes_lie_beside_the_picture) {
    write_text("box.obj", BOX_OBJ);
    run_shell("mkdir one; \"$pivotry\" fit box.obj --size 64x48 --json >camera.json");
    run_pivotry(0, RENDER "--outputs id,color,normal,depth -o one/a.b.jpg");
    assert_string_equal(listing("one"), "a.b.depth.npy a.b.id.npy a.b.jpg a.b.normal.png ");
    float depths[PIXELS];
    int32_t ids[PIXELS];
    read_array("one/a.b.depth.npy", "'<f4'", depths);
    read_array("one/a.b.id.npy", "'<i4'", ids);
    picture normals = load_png("one/a.b.normal.png");
    pvy_camera camera = load_camera("camera.json");
    int count = 0;
    for (int i = 0; i < PIXELS; i++) {
        int row = i / WIDTH;
        pvy_vec3 point = pvy_unproject(&camera, pvy_xy(i % WIDTH + 0.5, row + 0.5), depths[i]);
        rgba8 wanted = {0};
        if (depths[i] != 0) {
            count_on_box(point, &count);
            wanted = (rgba8){point.x > 2.99999 ? 255 : 128, point.y > 1.99999 ? 255 : 128,
                             point.z > 0.99999 ? 255 : 128, 255};
        }
        assert_int_equal(ids[i], depths[i] != 0 ? 0 : -1);
        assert_color(normals.pixels[i], wanted, 1);
    }
    assert_true(count > PIXELS / 4);
    free(normals.pixels);
    assert_int_equal(
        run_shell("\"$pivotry\" " RENDER "--outputs depth -o - | cmp - one/a.b.depth.npy")->status,
        0);
}

TEST(a_sheet_and_a_batch_have_planes_too) {
    write_text("box.obj", BOX_OBJ);
    run_pivotry(0, RENDER "--view front --view back --view top --ortho --outputs id -o batch/");
    assert_string_equal(listing("batch"), "box.obj.id.npy ");
    int32_t ids[PIXELS];
    read_array("batch/box.obj.id.npy", "'<i4'", ids);
    for (int cell = 0; cell < 4; cell++) {
        assert_int_equal(ids[(12 + cell / 2 * 24) * WIDTH + 16 + cell % 2 * 32], cell < 3 ? 0 : -1);
    }
    run_shell("touch -d yesterday box.obj");
    assert_contains(run_pivotry(0, RENDER "--outputs id -o batch --skip-existing --report -")->out,
                    "skipped");
    run_pivotry(0, RENDER "--outputs color,id -o batch --skip-existing");
    assert_string_equal(listing("batch"), "box.obj.id.npy box.obj.png ");
}

TEST(what_cannot_hold_the_planes_is_refused) {
    write_text("box.obj", BOX_OBJ);
    const char *const calls[][2] = {
        {RENDER "--outputs depths -o a.png", "did you mean"},
        {RENDER "--outputs depth, -o a.png", "color, depth, normal or id"},
        {RENDER "--outputs color,depth -o -", "only one of --outputs"},
        {RENDER "--outputs color,depth --turntable 3 -o a.webp", "needs a folder"},
        {RENDER "--colmap -o a.png", "needs --around or --turntable"},
        {RENDER "--colmap --around 3 --outputs depth -o a", "needs color"},
        {RENDER "--colmap --turntable 3 --ortho -o a", "needs a perspective camera"}};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        assert_contains(run_pivotry(2, calls[i][0])->err, calls[i][1]);
    }
    assert_contains(run_pivotry(1, "render " TEST_FILES
                                   "/animated.gltf --animation 0 --outputs depth -o a.webp")
                        ->err,
                    "has only colours");
    run_shell("cp box.obj a.depth.npy");
    assert_contains(run_pivotry(1, "render a.depth.npy --outputs color,depth -o a.png")->err,
                    "this run reads that file");
    assert_int_equal(access("a.png", F_OK), -1);
}

static double number_in(const json_t *root, const json_t *frame, const char *key) {
    assert_true(!json_object_get(root, key) != !json_object_get(frame, key));
    return json_number_value(json_object_get(json_object_get(root, key) ? root : frame, key));
}

// By Nerfstudio's rules, and with no help from the library.
static pvy_vec3 unproject(const json_t *root, const json_t *frame, int pixel, double depth) {
    bool flat = strcmp(json_string_value(json_object_get(root, "camera_model")), "ORTHOPHOTO") == 0;
    int row = pixel / WIDTH;
    const double local[4] = {(pixel % WIDTH + 0.5 - number_in(root, frame, "cx")) /
                                 number_in(root, frame, "fl_x") * (flat ? 1 : depth),
                             (number_in(root, frame, "cy") - row - 0.5) /
                                 number_in(root, frame, "fl_y") * (flat ? 1 : depth),
                             -depth, 1};
    double world[3] = {0, 0, 0};
    for (size_t i = 0; i < 12; i++) {
        const json_t *numbers = json_array_get(json_object_get(frame, "transform_matrix"), i / 4);
        world[i / 4] += json_number_value(json_array_get(numbers, i % 4)) * local[i % 4];
    }
    return pvy_xyz(world[0], world[1], world[2]);
}

#define SHIFTED                                                                                    \
    "--camera "                                                                                    \
    "'{\"eye\":[9,5,7],\"target\":[1,0,0],\"lens_shift\":[0.1,-0.2],\"pixel_aspect\":1.3}' "

TEST(depth_lands_on_the_model_through_transforms_json) {
    write_text("box.obj", BOX_OBJ);
    const char *const calls[] = {"--around 3", "--turntable 3", "--turntable 3 --ortho --fit tight",
                                 "--turntable 3 " SHIFTED};
    for (size_t call = 0; call < COUNT_OF(calls); call++) {
        assert_int_equal(
            run_shell("\"$pivotry\" " RENDER "--outputs color,depth -o set %s", calls[call])
                ->status,
            0);
        json_t *root = json_load_file("set/transforms.json", 0, NULL);
        int count = 0;
        for (size_t i = 0; i < 3; i++) {
            const json_t *frame = json_array_get(json_object_get(root, "frames"), i);
            char path[64];
            snprintf(path, sizeof path, "set/%s",
                     json_string_value(json_object_get(frame, "depth_file_path")));
            float depths[PIXELS];
            read_array(path, "'<f4'", depths);
            for (int pixel = 0; pixel < PIXELS; pixel++) {
                if (depths[pixel] != 0) {
                    count_on_box(unproject(root, frame, pixel, depths[pixel]), &count);
                }
            }
        }
        assert_true(count > PIXELS / 2);
        json_decref(root);
    }
}

// Reads numbers from the text, and moves it on.
static void scan_numbers(char **text, double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        const char *before = *text;
        numbers[i] = strtod(before, text);
        assert_ptr_not_equal(before, *text);
    }
}

TEST(colmaps_points_lie_on_the_model_and_project_to_their_pixels) {
    write_text("box.obj", BOX_OBJ);
    run_pivotry(0, RENDER "--turntable 3 --colmap -o model " SHIFTED);
    assert_string_equal(
        listing("model"),
        "0000.png 0001.png 0002.png cameras.txt images.txt points3D.txt transforms.json ");
    char *texts[] = {read_bytes("model/cameras.txt", NULL), read_bytes("model/images.txt", NULL),
                     read_bytes("model/points3D.txt", NULL)};
    assert_memory_equal(texts[0], "1 PINHOLE 64 48 ", 16);
    double lens[4];
    scan_numbers(&(char *){texts[0] + 16}, lens, 4);
    char *images = texts[1];
    char *points = texts[2];
    int count = 0;
    for (int frame = 1; frame <= 3; frame++) {
        double pose[9];
        scan_numbers(&images, pose, 9);
        assert_true(pose[0] == frame && pose[8] == 1 && images[4] == '0' + frame - 1);
        images = strchr(images, '\n') + 1;
        for (int index = 0; *images != '\n'; index++) {
            double seen[3];
            double point[10];
            scan_numbers(&images, seen, 3);
            scan_numbers(&points, point, 10);
            assert_true(seen[2] == point[0] && point[8] == frame && point[9] == index);
            pvy_vec3 position = {point[1], point[2], point[3]};
            count_on_box(position, &count);
            pvy_vec3 local =
                pvy_add(pvy_rotate((pvy_quat){pose[2], pose[3], pose[4], pose[1]}, position),
                        pvy_xyz(pose[5], pose[6], pose[7]));
            assert_true(local.z > 0);
            assert_near(lens[0] * local.x / local.z + lens[2], seen[0], 1e-9);
            assert_near(lens[1] * local.y / local.z + lens[3], seen[1], 1e-9);
        }
    }
    assert_true(count > PIXELS / 2);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        free(texts[i]);
    }
}

// How much the blue of the middle of the box's +Z face differs between views of it.
static int measure_change_of_light(const char *arguments) {
    int least = 255;
    int most = 0;
    for (int i = 0; i < 4; i++) {
        run_shell("\"$pivotry\" " RENDER
                  "%s -o lit.png --camera '{\"eye\":[%d,%d,12],\"target\":[1,0,1]}'",
                  arguments, i % 2 * 14 - 8, i / 2 * 14 - 5);
        picture image = load_png("lit.png");
        int blue = pixel_at(&image, WIDTH / 2, HEIGHT / 2).b;
        least = blue < least ? blue : least;
        most = blue > most ? blue : most;
        free(image.pixels);
    }
    assert_true(least > 50);
    return most - least;
}

TEST(only_the_studio_moves_with_the_camera) {
    write_text("box.obj", BOX_OBJ);
    write_panorama("axes.hdr", axis_lights);
    assert_int_equal(measure_change_of_light("--unlit"), 0);
    assert_in_range(measure_change_of_light("--environment axes.hdr"), 0, 2);
    assert_true(measure_change_of_light("") > 20);
}

RUN_TESTS(CASE(the_planes_lie_beside_the_picture), CASE(a_sheet_and_a_batch_have_planes_too),
          CASE(what_cannot_hold_the_planes_is_refused),
          CASE(depth_lands_on_the_model_through_transforms_json),
          CASE(colmaps_points_lie_on_the_model_and_project_to_their_pixels),
          CASE(only_the_studio_moves_with_the_camera))
