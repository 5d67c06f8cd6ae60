// A set of outputs is replaced whole or not at all.
#include "base/output.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"

#include <signal.h>
#include <unistd.h>

#define RENDER "render box.obj --size 16 -o out "

static void start_with(const char *arguments) {
    run_shell("rm -rf out old");
    write_text("box.obj", BOX_OBJ);
    run_pivotry(0, arguments);
    run_shell("cp -r out old");
}

static void assert_unchanged(void) {
    assert_string_equal(run_shell("diff -r old out")->out, "");
}

static const char *listing(void) {
    return run_shell("ls out | tr '\\n' ' '")->out;
}

TEST(a_full_disk_leaves_the_old_series) {
    const char *const series[] = {RENDER "--around 6", RENDER "--turntable 6"};
    for (size_t i = 0; i < COUNT_OF(series); i++) {
        start_with(series[i]);
        assert_int_equal(run_shell("ulimit -f 2; \"$pivotry\" %s --size 512", series[i])->status,
                         1);
        assert_unchanged();
    }
    // Here the frames fit, and only transforms.json does not.
    assert_int_equal(run_shell("ulimit -f 2; \"$pivotry\" " RENDER "--around 9")->status, 1);
    assert_unchanged();
}

TEST(a_new_series_takes_the_whole_place_of_the_old) {
    start_with(RENDER "--around 5 --outputs color,depth,normal,id --colmap");
    assert_string_equal(run_pivotry(0, RENDER "--turntable 3")->err, "");
    assert_string_equal(listing(), "0000.png 0001.png 0002.png transforms.json ");
    run_pivotry(0, RENDER "--around 1 --format jpeg");
    assert_string_equal(listing(), "0000.jpg transforms.json ");
}

TEST(only_what_pivotry_wrote_is_removed) {
    start_with(RENDER "--around 5");
    run_shell("cd out; cp 0000.png 0005.png; echo edited >>0003.png; echo 1 >images.txt;"
              "cp 0000.png notes.txt; cp 0000.png ../far.png; sed -n 's|0000.png|../far.png|p; "
              "s|../far.png|notes.txt|p' "
              "../old/.pivotry-frames >>.pivotry-frames");
    const char *warnings = run_pivotry(0, RENDER "--turntable 3")->err;
    assert_contains(warnings, "0003.png is not of this series");
    assert_contains(warnings, "images.txt is not of this series");
    assert_string_equal(
        listing(),
        "0000.png 0001.png 0002.png 0003.png 0005.png images.txt notes.txt transforms.json ");
    assert_int_equal(access("far.png", F_OK), 0);
    run_shell("ln -sf ../far.png out/.pivotry-frames");
    assert_contains(run_pivotry(1, RENDER "--turntable 3")->err, "not a regular file");
}

TEST(a_frame_that_has_become_a_texture_stays) {
    start_with(RENDER "--turntable 3");
    write_text("box.mtl", "newmtl a\nmap_Kd out/0002.png\n");
    write_text("box.obj", "mtllib box.mtl\nusemtl a\n" BOX_OBJ);
    run_pivotry(0, RENDER "--turntable 1");
    assert_string_equal(listing(), "0000.png 0002.png transforms.json ");
}

static void interrupt_series(int number) {
    pid_t run = start_shell("exec env --default-signal \"$pivotry\" " RENDER "--turntable 99999");
    for (int tries = 0; run_shell("ls out/" SERIES_PREFIX "*-9.tmp")->status != 0; tries++) {
        if (tries == 3000) {
            kill(run, SIGKILL);
            fail_msg("no frame is staged");
        }
    }
    kill(run, number);
    assert_int_equal(wait_for_exit(run), 128 + number);
}

TEST(an_interrupted_series_leaves_the_old_one) {
    start_with(RENDER "--turntable 3");
    interrupt_series(SIGINT);
    assert_unchanged();
    run_pivotry(1, RENDER "--turntable 99999 --timeout 0.3");
    assert_unchanged();
    interrupt_series(SIGKILL);
    assert_string_equal(listing(), "0000.png 0001.png 0002.png transforms.json ");
    run_pivotry(0, RENDER "--turntable 3"); // It clears up.
    assert_unchanged();
}

TEST(a_folder_takes_one_series_at_a_time) {
    start_with(RENDER "--turntable 3");
    assert_contains(run_shell("flock out \"$pivotry\" " RENDER "--around 2")->err, "another run");
    assert_unchanged();
}

TEST(a_swap_that_fails_halfway_is_undone) {
    start_with(RENDER "--turntable 3");
    output_set outputs = {0};
    failure why = {0};
    assert_true(outputs_add(&outputs, "out/new", "a", 1, &why) &&
                outputs_add(&outputs, "out/0000.png", "b", 1, &why) &&
                outputs_add_removal(&outputs, "out/0001.png", &why) &&
                outputs_add(&outputs, "out/0002.png", "c", 1, &why));
    unlink(outputs.files.items[3].temporary);
    assert_false(outputs_commit(&outputs, &why));
    assert_unchanged();
}

// A stand-in for the importer saves the model again, once it has been opened.
TEST(a_model_that_is_saved_meanwhile_is_drawn_again) {
    write_text("part.nff", "p 3\n0 0 0\n1 0 0\n0 1 0\n");
    write_text("next.nff", "p 4\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n");
    write_text("pivotry-import",
               "#!/bin/sh\nmv next.nff part.nff\nexec \"$pivotry-import\" \"$@\"\n");
    assert_contains(run_pivotry(0, "info part.nff")->out, "nff\ntriangles          1\n");
    run_shell("chmod +x pivotry-import; cp \"$pivotry\" own");
    for (int run = 0; run < 2; run++) {
        assert_int_equal(run_shell("./own render part.nff -o a.png --skip-existing")->status, 0);
    }
    assert_int_equal(run_shell("\"$pivotry\" render part.nff -o - | cmp - a.png")->status, 0);

    write_text("pivotry-import", "#!/bin/sh\necho >>part.nff\nexec \"$pivotry-import\" \"$@\"\n");
    assert_contains(run_shell("chmod +x pivotry-import; ./own render part.nff -o b.png")->err,
                    "keeps changing");
    assert_int_not_equal(access("b.png", F_OK), 0);
}

TEST(a_batch_needs_no_standard_stream) {
    run_shell(
        "mkdir many; cd many; for i in $(seq 150); do cp ../box.obj $i.obj; touch $i.stl; done");
    const char *const calls[] = {"--report log >&- 2>&-", "--report log <&- 2>&-",
                                 "--report log 2>&1 | true", "--report - >&-", "--report - | true"};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        run_shell(
            "rm -rf out log; env --default-signal \"$pivotry\" render many -o out --size 4 %s",
            calls[i]);
        assert_string_equal(run_shell("ls out | wc -l")->out, "150\n");
        assert_string_equal(run_shell("cut -c 1-8 log | uniq -c | tr -d ' '")->out,
                            i < 3 ? "300{\"input\"\n" : "");
    }
    assert_contains(run_pivotry(1, RENDER "--report - >&-")->err, "cannot write all of the report");
    assert_contains(run_pivotry(1, "render box.obj -o - >&-")->err, "cannot write");
}

RUN_TESTS(CASE(a_full_disk_leaves_the_old_series),
          CASE(a_new_series_takes_the_whole_place_of_the_old),
          CASE(only_what_pivotry_wrote_is_removed), CASE(a_frame_that_has_become_a_texture_stays),
          CASE(an_interrupted_series_leaves_the_old_one), CASE(a_folder_takes_one_series_at_a_time),
          CASE(a_swap_that_fails_halfway_is_undone),
          CASE(a_model_that_is_saved_meanwhile_is_drawn_again),
          CASE(a_batch_needs_no_standard_stream))
