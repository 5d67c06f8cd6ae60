// libpivotry-render as a guest: among threads, cancelled, and in a host that ignores SIGCHLD.
#include "api/handles.h"
#include "support/programs.h"
#include "support/samples.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

typedef struct guest {
    const pvy_scene *shared;
    pvy_camera camera;
    planes drawn;
    bool succeeded;
} guest;

static void *use_the_library(void *argument) {
    guest *own = argument;
    pvy_scene_options options = {.animation = "0", .section = {1, 0, 0}, .section_at = NAN};
    pvy_scene *loaded =
        pvy_load_scene((const char *[]){TEST_FILES "/materials.gltf"}, 1, NULL, NULL);
    pvy_scene *posed = pvy_derive_scene(own->shared, &options, NULL);
    own->succeeded =
        loaded && posed && pvy_fit_scene(posed, &own->camera, NULL, &own->camera, 1, NULL) &&
        draw_scene(own->shared, own->camera, (pvy_render_options){.shadow = true, .threads = 2},
                   &own->drawn, NULL);
    pvy_free_scene(posed);
    pvy_free_scene(loaded);
    return NULL;
}

TEST(threads_share_a_scene_and_get_one_picture) {
    static guest guests[6];
    pthread_t threads[COUNT_OF(guests)];
    pvy_scene *scene = open_scene(TEST_FILES "/animated.gltf");
    for (size_t i = 0; i < COUNT_OF(guests); i++) {
        guests[i] = (guest){.shared = scene, .camera = frame_scene(scene)};
        assert_int_equal(pthread_create(&threads[i], NULL, use_the_library, &guests[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(guests); i++) {
        pthread_join(threads[i], NULL);
        assert_true(guests[i].succeeded);
        assert_memory_equal(&guests[i].drawn, &guests[0].drawn, sizeof(planes));
    }
    assert_memory_not_equal(guests[0].drawn.depth, (float[PIXELS]){0}, sizeof guests->drawn.depth);
    pvy_free_scene(scene);
}

static void *cancel_soon(void *token) {
    usleep(100000);
    pvy_cancel(token);
    return NULL;
}

// Uncancelled, this picture would take far longer than the test may.
TEST(a_picture_stops_when_it_is_cancelled) {
    enum { TRIANGLES_IN_PILE = 2000000, WIDE = 4096 };
    uint32_t *indices = calloc(TRIANGLES_IN_PILE, 3 * sizeof *indices);
    float *depths = calloc((size_t)WIDE * WIDE, sizeof *depths);
    REQUIRE(indices && depths, "out of memory");
    for (uint32_t i = 0; i < 3 * TRIANGLES_IN_PILE; i++) {
        indices[i] = i % 3;
    }
    pvy_part_arrays pile = {
        .mesh = pvy_triangle_mesh(pvy_float_points((const float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 3),
                                  indices, TRIANGLES_IN_PILE)};
    pvy_scene *scene = pvy_create_scene(&pile, 1, NULL);
    pvy_camera camera = frame_scene(scene);
    pvy_set_viewport(&camera, WIDE, WIDE);
    pvy_cancel_token *token = pvy_create_cancel_token();
    pthread_t canceller;
    pthread_create(&canceller, NULL, cancel_soon, token);
    assert_error(pvy_render(scene, &camera, &(pvy_buffers){.depth = depths}, 1,
                            &(pvy_render_options){.cancel = token}, &error),
                 PVY_ERROR_CANCELLED, "cancelled");
    pthread_join(canceller, NULL);
    assert_error(pvy_load_scene_from_memory(BOX_OBJ, strlen(BOX_OBJ), NULL,
                                            &(pvy_load_options){.cancel = token}, &error),
                 PVY_ERROR_CANCELLED, "cancelled");
    pvy_free_cancel_token(token);
    pvy_free_scene(scene);
    free(depths);
    free(indices);
}

// The shell sends the signal to the importer's working process, which is this one's grandchild.
static void assert_importer_ends(const char *signal_name, const char *cause) {
    char command[256];
    snprintf(command, sizeof command,
             "until pkill -%s -P \"$(pgrep -P %d pivotry-import)\" 2>/dev/null; do :; done",
             signal_name, getpid());
    start_shell(command);
    assert_error(pvy_load_scene((const char *[]){"slow.nff"}, 1, NULL, &error), PVY_ERROR_FILE,
                 cause);
}

TEST(a_host_that_ignores_sigchld_learns_why_an_importer_failed) {
    run_shell("{ echo tess 7; yes 's 0 0 0 1' | head -n 100; } >slow.nff; printf 'p 3\\n0 0 0\\n1 "
              "0 0\\n0 1 0\\n' >good.nff");
    write_text("bad.dae", "<COLLADA>\n<a></b></COLLADA>");
    signal(SIGCHLD, SIG_IGN);
    pvy_free_scene(open_scene("good.nff"));
    assert_error(pvy_load_scene((const char *[]){"bad.dae"}, 1, NULL, &error), PVY_ERROR_FILE,
                 "mismatched tag");
    assert_importer_ends("KILL",
                         "Assimp crashed on this file, or passed its memory limit (Killed)");
    assert_importer_ends("ALRM", "Assimp passed its time limit");
    signal(SIGCHLD, SIG_DFL);
}

RUN_TESTS(CASE(threads_share_a_scene_and_get_one_picture),
          CASE(a_picture_stops_when_it_is_cancelled),
          CASE(a_host_that_ignores_sigchld_learns_why_an_importer_failed))
