// The window loses no file, and leaves no process behind.
#include "support/desktop.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"

#include <signal.h>
#include <unistd.h>

static void wait_until(const char *condition) {
    for (int tries = 0; run_shell("%s", condition)->status != 0; tries++) {
        REQUIRE(tries < 400, "it never came true that %s", condition);
        usleep(50000);
    }
}

static pid_t start_viewer(const char *program, const char *arguments) {
    char command[256];
    snprintf(command, sizeof command, "exec %s --size 640x480 %s 2>messages", program, arguments);
    start_desktop();
    pid_t viewer = start_shell(command);
    wait_until("xdotool search --onlyvisible --class pivotry");
    return viewer;
}

// A stand-in for the importer notes its process, and never ends.
TEST(stepping_past_a_slow_model_stops_its_importer) {
    write_text("pivotry-import",
               "#!/bin/sh\necho $$ >>started\nwhile kill -0 $PPID; do sleep 0.1; done\n");
    run_shell("chmod +x pivotry-import; cp \"$pivotry-view\" .; mkdir slow;"
              "for i in $(seq 6); do echo x >slow/$i.fbx; done");
    pid_t viewer = start_viewer("./pivotry-view", "slow");
    for (int count = 1; count <= 6; count++) {
        char condition[64];
        snprintf(condition, sizeof condition, "[ $(wc -l <started) -ge %d ]", count);
        wait_until(condition);
        run_shell(count < 6 ? "xdotool key Right" : "true");
    }
    wait_until("[ $(for p in $(cat started); do kill -0 $p && echo; done | wc -l) = 1 ]");
    kill(viewer, SIGTERM);
    assert_int_equal(wait_for_exit(viewer), 0);
}

static int save_camera_over(const char *path, const char *more) {
    char arguments[128];
    snprintf(arguments, sizeof arguments, "box.obj --save-camera %s %s", path, more);
    run_shell("cp %s kept", path);
    pid_t viewer = start_viewer("\"$pivotry\"", arguments);
    kill(viewer, SIGTERM);
    return wait_for_exit(viewer);
}

TEST(a_saved_camera_replaces_no_input_but_a_camera) {
    write_text("box.mtl", "newmtl a\n");
    write_text("box.obj", "mtllib box.mtl\nusemtl a\n" BOX_OBJ);
    const char *const inputs[] = {"./box.obj", "box.mtl"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        assert_int_equal(save_camera_over(inputs[i], ""), 1);
        assert_int_equal(run_shell("cmp kept %s", inputs[i])->status, 0);
    }
    write_text("view.json", "{\"eye\": [0, 0, 9], \"target\": [0, 0, 0]}");
    assert_int_equal(save_camera_over("view.json", "--camera view.json"), 0);
    assert_near(load_camera("view.json").width, 640, 0);
}

TEST(a_lost_display_ends_the_viewer_with_one_line) {
    write_text("box.obj", BOX_OBJ);
    open_viewer("box.obj 2>messages");
    assert_int_equal(stop_desktop(), 1);
    assert_string_equal(run_shell("cat messages")->out, "pivotry: the display has closed\n");
}

RUN_TESTS(CASE(stepping_past_a_slow_model_stops_its_importer),
          CASE(a_saved_camera_replaces_no_input_but_a_camera),
          CASE(a_lost_display_ends_the_viewer_with_one_line))
