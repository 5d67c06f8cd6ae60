// What a small file can make pivotry spend. The times themselves are in the benchmark.
#include "support/costly.h"
#include "support/gltf.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// Fails unless pivotry exits with that status. Its messages go to "messages".
static long peak_mebibytes(int status, const char *arguments) {
    char command[256];
    snprintf(command, sizeof command, "exec \"$pivotry\" %s >/dev/null 2>messages", arguments);
    int ended = 0;
    struct rusage usage;
    wait4(start_shell(command), &ended, 0, &usage);
    REQUIRE(WIFEXITED(ended) && WEXITSTATUS(ended) == status, "%s: %s", arguments,
            run_shell("cat messages")->out);
    return usage.ru_maxrss >> 10;
}

// A process starts with the peak of the one that forked it, so these two come first.
TEST(a_small_picture_decodes_little_of_a_large_texture) {
    assert_true(write_striped_squares("a.obj", 2, 8000));
    assert_in_range(peak_mebibytes(0, "render a.obj --unlit --view front --size 64 -o a.png"), 0,
                    150);
    picture image = load_png("a.png");
    assert_color(pixel_at(&image, 20, 32), (rgba8){188, 188, 188, 255}, 1); // Half the light.
    free(image.pixels);
}

TEST(a_texture_that_is_no_picture_is_not_read) {
    write_text("b.mtl", "newmtl a\nmap_Kd big\n");
    write_text("b.obj", "mtllib b.mtl\nusemtl a\n" BOX_OBJ);
    write_gltf(
        "'images': [{'uri': 'big'}], 'textures': [{'source': 0}], 'materials': "
        "[{'emissiveTexture': {'index': 0}}], 'nodes': [{'mesh': 0}], 'meshes': [" PAINTED(0) "]");
    const char *const heads[] = {"text", "RIFFwaveWAVE", "\\211PNG"};
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        run_shell("printf '%s' >big; truncate -s 500M big", heads[i]);
        assert_in_range(peak_mebibytes(0, i == 0 ? "info model.gltf" : "info b.obj"), 0, 150);
        assert_contains(run_shell("cat messages")->out, "texture big: is ");
    }
}

TEST(a_close_view_gets_every_texel) {
    assert_true(write_striped_squares("a.obj", 1, 1024));
    run_pivotry(
        0, "render a.obj --unlit --size 64 -o a.png --camera '{\"eye\": [0.5, 0.5, 1], "
           "\"target\": [0.5, 0.5, 0], \"projection\": \"orthographic\", \"height\": 0.0625}'");
    picture image = load_png("a.png");
    assert_color(pixel_at(&image, 20, 32), (rgba8){0, 0, 0, 255}, 8);
    assert_color(pixel_at(&image, 21, 32), (rgba8){255, 255, 255, 255}, 8);
    free(image.pixels);
}

TEST(textures_that_pack_too_well_are_kept_smaller_in_any_view) {
    assert_true(write_striped_squares("a.obj", 1, 12000));
    struct model model = load_file("a.obj");
    assert_int_equal(model.drawn.images[0].levels[0].width, 6000);
    assert_contains(model.scene.asset.warnings.items[0], "limit of 134217728 pixels");
    model_free(&model);
}

TEST(only_so_many_pictures_are_held_whole) {
    assert_true(write_striped_squares("a.obj", 2, 8));
    size_t size = 0;
    char *bytes = read_bytes(TEST_FILES "/quarters.jpg", &size);
    memcpy((char *)memmem(bytes, size, "\xff\xc0", 2) + 5, (char[]){48, 0, 48, 0},
           4); // 12,288 a side.
    write_bytes("stripes.png", bytes, size);
    free(bytes);
    assert_contains(run_pivotry(0, "render a.obj --size 8 -o a.png")->err, "limit of 268435456");
}

TEST(a_picture_too_large_for_webp_is_refused_before_the_model_is_read) {
    assert_contains(run_pivotry(2, "render absent.stl --size 16384x8 -o a.webp")->err,
                    "limit is 16383");
    write_text("b.obj", BOX_OBJ);
    run_pivotry(0, "render b.obj --size 16383x8 -o a.webp");
}

// The limit only stops a hang: clipping ears alone would take ten times as long as it allows.
TEST(a_huge_comb_is_triangulated) {
    assert_true(write_comb("comb.obj", 100000));
    assert_contains(run_shell("ulimit -t 60; \"$pivotry\" info comb.obj")->out, " 400000\n");
}

TEST(a_tag_is_read_up_to_its_limit) {
    assert_true(write_long_name("a.3mf", (64 << 20) - 100));
    run_pivotry(0, "info a.3mf");
    assert_true(write_long_name("a.3mf", 64 << 20));
    assert_refused("a.3mf", "limit of 64 MiB");
}

TEST(a_chain_of_wrappers_is_one_node) {
    assert_true(write_tower_of_instances("a.3mf", 990, 0));
    struct model model = load_file("a.3mf");
    assert_point(model.drawn.box.min, pvy_xyz(989, 0, 0), 0);
    assert_point(model.drawn.box.max, pvy_xyz(990, 1, 1), 0);
    model_free(&model);
    assert_true(write_tower_of_instances("a.3mf", 990, 5));
    model = load_file("a.3mf");
    assert_int_equal(model.scene.asset.parts.count, 111111);
    assert_in_range(model.scene.asset.nodes.count, 111111, 250000);
    model_free(&model);
}

// Sums that do not depend on the order of the triangles, but do on their places, sides and colours.
static pvy_vec3 take_moments(const draw_list *list) {
    pvy_vec3 sums = {0, 0, 0};
    for (size_t i = 0; i < list->instances.count; i++) {
        const instance *placed = &list->instances.items[i];
        const struct mesh *mesh = draw_list_mesh(list, placed->mesh);
        for (size_t corner = 0; corner < mesh_corner_count(mesh); corner += 3) {
            pvy_vec3 at[3];
            for (size_t j = 0; j < 3; j++) {
                at[j] = pvy_transform(&placed->transform, mesh_position(mesh, corner + j));
                sums.x += at[j].y * mesh->colors.items[mesh_index(mesh, COLOR, corner + j)].g;
            }
            double volume = pvy_dot(at[0], pvy_cross(at[1], at[2])) / 6;
            sums.y += mirrors(&placed->transform) ? -volume : volume;
            sums.z += at[0].z;
        }
    }
    return sums;
}

TEST(millions_of_instances_are_merged_and_stay_the_same_shape) {
    assert_true(write_tower_of_instances("a.3mf", 0, 5));
    struct model fifth = load_file("a.3mf");
    assert_true(write_tower_of_instances("a.3mf", 0, 6));
    struct model model = load_file("a.3mf");
    assert_int_equal(fifth.drawn.instances.count, 100000);
    assert_in_range(model.scene.asset.nodes.count, 1, 20000);
    assert_int_equal(model.drawn.counts[TRIANGLES], 4000000);
    assert_contains(model.scene.asset.warnings.items[0], "merged");
    // The sixth level repeats the fifth ten times, in steps of 40 along Z.
    pvy_vec3 once = take_moments(&fifth.drawn);
    assert_point(take_moments(&model.drawn),
                 pvy_xyz(10 * once.x, 1e6 / 6, 10 * once.z + 400000.0 * 45 * 40), 1e-3);
    model_free(&fifth);
    model_free(&model);
}

RUN_TESTS(CASE(a_small_picture_decodes_little_of_a_large_texture),
          CASE(a_texture_that_is_no_picture_is_not_read), CASE(a_close_view_gets_every_texel),
          CASE(textures_that_pack_too_well_are_kept_smaller_in_any_view),
          CASE(only_so_many_pictures_are_held_whole),
          CASE(a_picture_too_large_for_webp_is_refused_before_the_model_is_read),
          CASE(a_huge_comb_is_triangulated), CASE(a_tag_is_read_up_to_its_limit),
          CASE(a_chain_of_wrappers_is_one_node),
          CASE(millions_of_instances_are_merged_and_stay_the_same_shape))
