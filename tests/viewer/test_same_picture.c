// The window and `render` draw by different means, and must agree.
#include "support/archives.h"
#include "support/balls.h"
#include "support/desktop.h"
#include "support/gltf.h"
#include "support/lathe.h"
#include "support/lights.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/shapes.h"
#include "support/testing.h"

#define BACKGROUND " --background '#8090a0'"

static void render(const char *arguments, const char *more) {
    const outcome *result = run_shell(
        "\"$pivotry\" render -o drawn.png --size 640x480 %s %s" BACKGROUND, arguments, more);
    REQUIRE(result->status == 0, "%s", result->err);
    print_message("%s %s: ", arguments, more);
}

// It leaves the window open.
static void assert_same_picture(const char *arguments) {
    char both[512];
    snprintf(both, sizeof both, "%s" BACKGROUND, arguments);
    open_viewer(both);
    render(arguments, "");
    assert_window_shows("drawn.png");
}

// The comparison must notice a thing that is left out, or it would prove nothing of that thing.
static void assert_told_apart(const char *arguments, const char *more) {
    render(arguments, more);
    assert_true(count_differences("drawn.png") > 2 * MOST_DIFFERENCES);
}

// The same, for text that `sed` takes out of the model.
static void assert_missed(const char *model, const char *script, const char *more) {
    assert_int_equal(run_shell("sed -E '%s' %s > less-%s", script, model, model)->status, 0);
    char less[64];
    snprintf(less, sizeof less, "less-%s", model);
    print_message("%s ", script);
    assert_told_apart(less, more);
}

TEST(flat_faces_agree) {
    write_text("box.obj", BOX_OBJ);
    assert_same_picture("box.obj");
    assert_same_picture("box.obj --edges --color '#e08030'");
    assert_told_apart("box.obj", "--color '#e08030'");
    assert_same_picture("box.obj --ortho --view -50,-30");
    assert_same_picture(
        "box.obj --camera '{\"eye\": [2, 1, 0], \"target\": [0, 0, -3], \"fov\": 100}'");
    close_viewer();
}

TEST(outlines_occlusion_and_the_shadow_agree) {
    write_step_obj("step.obj", 0.2, 1, 0);
    assert_same_picture("step.obj");
    assert_told_apart("step.obj", "--no-outlines");
    assert_told_apart("step.obj", "--no-ambient-occlusion");
    assert_same_picture("step.obj --view top --ortho --no-outlines --exposure 0.5");
    write_z_chair_obj("chair.obj", "");
    assert_same_picture("chair.obj --up z --shadow");
    close_viewer();
    run_shell("mv saved.json chair.json");
    assert_same_picture("chair.obj --camera chair.json --shadow");
    assert_told_apart("chair.obj", "--camera chair.json");
    close_viewer();
}

TEST(the_edges_between_cad_faces_agree) {
    if (!has_cad()) {
        skip();
    }
    assert_same_picture(TEST_FILES "/pins.step --view front --ortho");
    assert_same_picture(TEST_FILES "/pins.step --view -50,20");
    close_viewer();
}

TEST(keys_change_the_look_as_the_options_do) {
    write_z_chair_obj("chair.obj", "");
    open_viewer("chair.obj" BACKGROUND);
    drive("key s t d u");
    render("chair.obj --up z --shadow --no-outlines --no-ambient-occlusion", "");
    assert_window_shows("drawn.png");
    close_viewer();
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
        fputs("f 1//1 2//2 3//3\nf 1//1 4//4 3//3\nf 1 4 5\nl 5 6\np 1 2 3 4 5 6\n", file);
        fclose(file);
        assert_same_picture("fan.obj --point-size 24");
    }
    assert_missed("fan.obj", "/^l /d", "--point-size 24");
    assert_missed("fan.obj", "/^p /d", "--point-size 24");
    close_viewer();
}

TEST(eye_dome_lighting_agrees) {
    write_stepped_cloud("cloud.obj");
    assert_same_picture("cloud.obj --view front --ortho --point-size 8");
    assert_told_apart("cloud.obj --view front --ortho --point-size 8", "--unlit");
    close_viewer();
}

#define PAINT(members)                                                                             \
    "'pbrMetallicRoughness': {'metallicFactor': 0, 'roughnessFactor': 0.5, " members "}"
#define DARK PAINT("'baseColorFactor': [0.1, 0.02, 0.02, 1]")
#define METAL "'pbrMetallicRoughness': {'roughnessFactor': 0.25}"
#define WITH(name, members) ", 'extensions': {'KHR_materials_" #name "': {" members "}}"

// Each ball is there for the key that is named beside it.
TEST(every_feature_of_a_material_agrees) {
    static const char *const features[][2] = {
        {"normalTexture", METAL ", 'normalTexture': " RIDGES},
        {"TANGENT", PAINT("'x': 0") ", 'normalTexture': {'index': 1, 'texCoord': 1}"},
        {"occlusionTexture", PAINT("'x': 0") ", 'occlusionTexture': " STRIPES},
        {"texCoord", PAINT("'baseColorTexture': {'index': 0, 'texCoord': 1}")},
        {"metallicRoughnessTexture",
         "'pbrMetallicRoughness': {'metallicRoughnessTexture': " STRIPES "}"},
        {"clearcoatFactor",
         DARK WITH(clearcoat, "'clearcoatFactor': 1, 'clearcoatRoughnessFactor': 0.2, "
                              "'clearcoatNormalTexture': " RIDGES)},
        {"sheenColorFactor",
         DARK WITH(sheen, "'sheenColorFactor': [0, 1, 1], 'sheenRoughnessFactor': 0.5, "
                          "'sheenColorTexture': " STRIPES)},
        {"specularColorFactor",
         DARK WITH(specular, "'specularColorFactor': [0, 9, 2], 'specularTexture': " STRIPES)},
        {"ior", DARK WITH(ior, "'ior': 2.5")},
        {"iridescenceFactor",
         DARK WITH(iridescence, "'iridescenceFactor': 1, 'iridescenceIor': 2.2, "
                                "'iridescenceThicknessTexture': " STRIPES)},
        {"anisotropyStrength",
         METAL WITH(anisotropy, "'anisotropyStrength': 0.9, 'anisotropyRotation': 1")},
        {"specularGlossinessTexture",
         DARK WITH(pbrSpecularGlossiness,
                   "'diffuseFactor': [0.1, 0.1, 0.3, 1], 'specularGlossinessTexture': " STRIPES)},
        {"transmissionFactor", PAINT("'x': 0") WITH(transmission, "'transmissionFactor': 1")},
        {"thicknessFactor",
         "'pbrMetallicRoughness': {'metallicFactor': 0, 'roughnessFactor': 0}, 'extensions': "
         "{'KHR_materials_transmission': {'transmissionFactor': 1}, 'KHR_materials_volume': "
         "{'thicknessFactor': 1, 'attenuationDistance': 1, 'attenuationColor': [0.4, 0.7, 1]}}"}};
    const char *materials[COUNT_OF(features)];
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        materials[i] = features[i][1];
    }
    write_balls("balls.gltf", materials, COUNT_OF(materials));
    const char *view = "--view 10,10 --inset 40,0,40,0";
    assert_same_picture("balls.gltf --view 10,10 --inset 40,0,40,0");
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        char script[64];
        snprintf(script, sizeof script, "s/\"%s\"/\"gone\"/g", features[i][0]);
        assert_missed("balls.gltf", script, view);
    }
    write_panorama("axes.hdr", axis_lights);
    assert_same_picture("balls.gltf --up z --ortho --view 20,70 --environment axes.hdr");
    assert_same_picture("balls.gltf --unlit");
    close_viewer();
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
    close_viewer();
}

// One triangle has an untiled texture over a colour, and one a faint colour over that texture.
TEST(layers_of_3mf_agree) {
    static const char part[] =
        "<model><resources><colorgroup id='1'><color color='#e0802060'/></colorgroup>"
        "<texture2d id='2' path='/a.png' tilestyleu='none'/><texture2dgroup id='3' texid='2'>"
        "<tex2coord u='-1' v='0'/><tex2coord u='2' v='0'/><tex2coord u='0' v='1'/></texture2dgroup>"
        "<multiproperties id='4' pids='1 3'><multi pindices='0 0'/><multi pindices='0 1'/>"
        "<multi pindices='0 2'/></multiproperties><multiproperties id='5' pids='3 1'>"
        "<multi pindices='0'/><multi pindices='1'/><multi pindices='2'/></multiproperties>"
        "<object id='9'><mesh><vertex x='0' y='0' z='0'/><vertex x='1' y='0' z='0'/>"
        "<vertex x='0' y='0' z='1'/><vertex x='1' y='0' z='1'/>"
        "<triangle v1='0' v2='1' v3='2' pid='4' p1='0' p2='1' p3='2'/>"
        "<triangle v1='3' v2='2' v3='1' pid='5' p1='0' p2='1' p3='2'/></mesh></object></resources>"
        "<build><item objectid='9'/></build></model>";
    size_t size = 0;
    char *png = read_bytes(TEST_FILES "/quarters.png", &size);
    assert_true(write_3mf("layers.3mf", part, strlen(part), ZIP_CM_STORE) &&
                add_to_3mf("layers.3mf", "a.png", png, size));
    free(png);
    assert_same_picture("layers.3mf");
    close_viewer();
}

// From so near that the plane's frame is out of view.
#define CLOSE_UP " --up z --camera '{\"eye\": [1, -9, 6], \"target\": [0, 0, 5], \"fov\": 40}'"

// While the slider is held the window clips the model, and only afterwards cuts it.
TEST(a_section_agrees_at_rest_and_in_a_drag) {
    lathe tube = make_tube(2, 6, 10, 48);
    write_lathe("tube.obj", &tube);
    assert_same_picture("tube.obj --section -y=1" CLOSE_UP);
    assert_told_apart("tube.obj --section -y=0.02" CLOSE_UP, "");
    drive("mousemove 313 27 mousedown 1"); // The middle of the slider, to a pixel.
    assert_window_shows("drawn.png");
    drive("mouseup 1");
    assert_window_shows("drawn.png");
    close_viewer();
}

RUN_TESTS(CASE(layers_of_3mf_agree), CASE(materials_agree),
          CASE(a_section_agrees_at_rest_and_in_a_drag),
          CASE(outlines_occlusion_and_the_shadow_agree), CASE(the_edges_between_cad_faces_agree),
          CASE(keys_change_the_look_as_the_options_do), CASE(eye_dome_lighting_agrees),
          CASE(every_feature_of_a_material_agrees), CASE(flat_faces_agree),
          CASE(the_depth_cueing_of_points_among_strays_agrees),
          CASE(colors_normals_lines_and_points_agree_at_any_scale_and_place))
