// Reloading when the folders on the way to a model change.
#include "support/programs.h"
#include "viewer/harness.h"

#include <unistd.h>

#define WEDGE_OBJ "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

static void start_in_folders(char *path) {
    write_text("box.obj", BOX_OBJ);
    write_text("wedge.obj", WEDGE_OBJ);
    run_shell("rm -rf a old new link; mkdir -p a/b/c; cp box.obj a/b/c/m.obj; ln -s a link");
    START(path);
}

static void let_time_pass(void) {
    usleep(5000);
    app.time += 0.1;
    check_files(&app);
    finish_loading(&app);
}

// The viewer gets its turn after each step, so that it meets the folders half made.
static void run_step(const char *command) {
    assert_int_equal(run_shell("%s", command)->status, 0);
    for (int turn = 0; turn < 10; turn++) {
        let_time_pass();
    }
}

static void wait_for_triangles(size_t count) {
    for (int tries = 0; app.shown->model.drawn.counts[TRIANGLES] != count; tries++) {
        assert_true(tries < 2000);
        let_time_pass();
    }
}

static void assert_reloads_now_and_later(const char *path) {
    wait_for_triangles(1);
    write_text(path, BOX_OBJ);
    wait_for_triangles(12);
}

TEST(folders_are_deleted_and_made_again_one_by_one) {
    start_in_folders("a/b/c/m.obj");
    run_step("rm -r a");
    run_step("mkdir a");
    run_step("mkdir a/b a/b/c");
    assert_false(has_failed(&app.error));
    run_step("cp wedge.obj a/b/c/m.obj");
    assert_reloads_now_and_later("a/b/c/m.obj");
}

TEST(the_file_is_back_before_the_viewer_looks) {
    start_in_folders("a/b/c/m.obj");
    run_step("rm -r a; mkdir -p a/b/c; cp wedge.obj a/b/c/m.obj");
    assert_reloads_now_and_later("a/b/c/m.obj");
}

TEST(a_folder_is_renamed_away_and_another_put_in_its_place) {
    start_in_folders("a/b/c/m.obj");
    run_step("mkdir -p new/c; cp wedge.obj new/c/m.obj; mv a/b old");
    run_step("mv new a/b");
    assert_reloads_now_and_later("a/b/c/m.obj");
}

TEST(a_link_on_the_way_is_pointed_elsewhere) {
    start_in_folders("link/b/c/m.obj");
    run_step("mkdir -p new/b/c; cp wedge.obj new/b/c/m.obj; ln -sfn new link");
    assert_reloads_now_and_later("new/b/c/m.obj");
}

TEST(a_file_made_anew_in_the_same_folder_waits_for_its_writer) {
    start_in_folders("a/b/c/m.obj");
    remove("a/b/c/m.obj");
    FILE *file = fopen("a/b/c/m.obj", "we");
    run_step("true");
    assert_false(has_failed(&app.error));
    fputs(WEDGE_OBJ, file);
    fclose(file);
    wait_for_triangles(1);
}

TEST(the_working_folder_itself_is_made_again) {
    char *home = getcwd(NULL, 0);
    start_in_folders("box.obj");
    assert_int_equal(chdir("a/b"), 0);
    START("c/m.obj");
    assert_int_equal(wait_for_exit(start_shell("cd ../..; rm -r a")), 0);
    let_time_pass();
    char command[PATH_MAX + 64];
    snprintf(command, sizeof command, "cd '%s'; mkdir -p a/b/c; cp wedge.obj a/b/c/m.obj", home);
    assert_int_equal(wait_for_exit(start_shell(command)), 0);
    assert_reloads_now_and_later("c/m.obj");
    assert_int_equal(chdir(home), 0);
    free(home);
}

RUN_TESTS(CASE(folders_are_deleted_and_made_again_one_by_one),
          CASE(the_file_is_back_before_the_viewer_looks),
          CASE(a_folder_is_renamed_away_and_another_put_in_its_place),
          CASE(a_link_on_the_way_is_pointed_elsewhere),
          CASE(a_file_made_anew_in_the_same_folder_waits_for_its_writer),
          CASE(the_working_folder_itself_is_made_again))
