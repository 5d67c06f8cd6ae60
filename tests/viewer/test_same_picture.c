// The window and `render` draw by different means, and must agree.
#include "support/desktop.h"
#include "support/gltf.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/shapes.h"
#include "support/testing.h"

static void assert_same_picture(const char *arguments) {
    char both[512];
    snprintf(both, sizeof both, "%s --background '#304050'", arguments);
    open_viewer(both);
    assert_int_equal(run_shell("\"$pivotry\" render -o drawn.png --size 640x480 %s", both)->status,
                     0);
    print_message("%s: ", arguments);
    assert_window_shows("drawn.png");
    close_viewer();
}

TEST(flat_faces_agree) {
    write_text("box.obj", BOX_OBJ);
    assert_same_picture("box.obj");
    assert_same_picture("box.obj --edges --color '#e08030'");
    assert_same_picture("box.obj --ortho --view -50,-30");
    assert_same_picture(
        "box.obj --camera '{\"eye\": [2, 1, 0], \"target\": [0, 0, -3], \"fov\": 100}'");
}

TEST(colors_normals_lines_and_points_agree_at_any_scale_and_place) {
    const double places[][2] = {{1, 0}, {1e-9, 0}, {1e9, 0}, {5, 9.7e6}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        FILE *file = fopen("fan.obj", "w");
        for (int corner = 0; corner < 6; corner++) {
            fprintf(file, "v %.17g %.17g %.17g %d 0.6 %d\nvn %g %g 0.6\n",
                    places[i][1] + places[i][0] * cos(corner),
                    places[i][1] + places[i][0] * sin(corner), places[i][0] * 0.1 * (corner % 2),
                    corner % 2, corner / 3, cos(corner), sin(corner));
        }
        fputs("f 1//1 2//2 3//3\nf 1//1 4//4 3//3\nf 1 4 5\nl 5 6\np 6\n", file);
        fclose(file);
        assert_same_picture("fan.obj");
    }
}

// Of the middle of the picture, which the caption, the gizmo and notices leave clear. It frees it.
static double take_brightness(picture image) {
    double sum = 0;
    for (int y = 120; y < 360; y++) {
        for (int x = 160; x < 480; x++) {
            sum += pixel_at(&image, x, y).g;
        }
    }
    free(image.pixels);
    return sum / (240 * 320);
}

// Small points are nearly all edge, so they cannot be compared pixel by pixel.
TEST(the_depth_cueing_of_points_among_strays_agrees) {
    write_cloud_obj("cloud.obj", "v 300 200 500\nv -400 -100 -300\n");
    run_pivotry(0, "render cloud.obj --ignore-outliers --size 640x480 --background '#304050' "
                   "-o drawn.png");
    open_viewer("cloud.obj --ignore-outliers --background '#304050'");
    assert_near(take_brightness(take_screenshot()), take_brightness(load_png("drawn.png")), 6);
    close_viewer();
}

TEST(materials_agree) {
    assert_same_picture("'" TEST_FILES "/skinned.gltf' --view -70,-30");
    assert_same_picture("'" TEST_FILES "/slope.obj' --view 10,-40");
    assert_same_picture("'" TEST_FILES "/parts.3mf'");

    failure why = {0};
    rgba8 texels[4] = {{255, 60, 0, 0}, {0, 200, 90, 255}, {40, 90, 255, 255}, {255, 255, 0, 140}};
    assert_true(write_picture(&(picture){2, 2, texels}, PICTURE_PNG, "a.png", &why));
    // A mirrored metal wall, a mask, two blended faces, and a face that is turned away.
    write_gltf("'images': [{'uri': 'a.png'}], 'textures': [{'source': 0}], 'meshes': [" PAINTED(
        0) "," PAINTED(1) "," PAINTED(2) "],"
                                         "'nodes': [{'mesh': 2, 'translation': [0.3, 0.2, 0.6]}, "
                                         "{'mesh': 2, 'translation': [0, 0, 0.4]}, {'mesh': 0, "
                                         "'scale': [-1.5, 1, 1], 'translation': [1, 0, 0]},"
                                         "{'mesh': 1, 'translation': [-0.5, 0, 0.2]}, {'mesh': 0, "
                                         "'rotation': [0, 1, 0, 0], 'translation': [1, 0, 0.9]}],"
                                         "'materials': [{'emissiveFactor': [0.2, 0.2, 0.2], "
                                         "'emissiveTexture': {'index': 0}, 'pbrMetallicRoughness': "
                                         "{'baseColorFactor': [0.5, 0.3, 0.1, 1], "
                                         "'metallicRoughnessTexture': {'index': 0}}},"
                                         "{'alphaMode': 'MASK', 'extensions': "
                                         "{'KHR_materials_unlit': {}}, 'pbrMetallicRoughness': "
                                         "{'baseColorTexture': {'index': 0}}},"
                                         "{'alphaMode': 'BLEND', 'pbrMetallicRoughness': "
                                         "{'metallicFactor': 0, 'baseColorTexture': {'index': "
                                         "0}}}]");
    assert_same_picture("model.gltf --view 15,-10");
}

RUN_TESTS(CASE(materials_agree), CASE(flat_faces_agree),
          CASE(the_depth_cueing_of_points_among_strays_agrees),
          CASE(colors_normals_lines_and_points_agree_at_any_scale_and_place))
