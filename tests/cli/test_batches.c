#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"

#include <glob.h>
#include <jansson.h>
#include <signal.h>
#include <unistd.h>

static void start_afresh(void) {
    run_shell("rm -rf in out other; mkdir -p in/a");
    write_text("in/a/part.stl", TRIANGLE_STL);
    write_text("in/box.obj", BOX_OBJ);
}

static const char *files_in(const char *folder) {
    return run_shell("cd %s && find . -type f | LC_ALL=C sort | tr '\\n' '|'", folder)->out;
}

// Every line of "report" must be JSON. Returns how many have this text under this key.
static int count_in_report(const char *key, const char *part) {
    char *text = read_bytes("report", NULL);
    int count = 0;
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        json_t *root = json_loads(line, 0, NULL);
        const char *status = NULL;
        json_t *camera = NULL;
        REQUIRE(json_unpack(root, "{ss so}", "status", &status, "camera", &camera) == 0, "%s",
                line);
        assert_true(json_is_number(json_object_get(root, "milliseconds")));
        assert_int_equal(json_is_object(camera), strcmp(status, "ok") == 0);
        const char *value = json_string_value(json_object_get(root, key));
        count += value && strstr(value, part);
        json_decref(root);
    }
    free(text);
    return count;
}

TEST(a_folder_is_mirrored_whatever_its_links) {
    start_afresh();
    run_shell("mkdir other; cp in/box.obj other/far.obj; touch in/notes.txt in/._box.obj;"
              "ln -s .. in/a/up; ln -s ../.. in/a/above; ln -s a in/0; ln -s ../other in/out; ln "
              "-s . other/self");
    assert_string_equal(run_pivotry(0, "render in/ -o out --size 32")->err,
                        "pivotry: passed over 1 file whose type is not a model's, such as .txt\n");
    assert_string_equal(files_in("out"), "./a/part.stl.png|./box.obj.png|./out/far.obj.png|");
    assert_int_equal(
        run_shell("\"$pivotry\" render in/box.obj --size 32 -o - | cmp - out/box.obj.png")->status,
        0);
}

TEST(any_name_works_and_stays_text) {
    const char *names[] = {"in/a b.obj",  "in/it's \"so\".obj", "in/two\nlines.obj",
                           "in/%s%n.obj", "in/-o.obj",          "in/\xe4\033[2J.obj"};
    start_afresh();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_text(names[i], BOX_OBJ);
    }
    const outcome *result = run_shell("cd in; printf '%%s\\0' *.obj | \"$pivotry\" render "
                                      "--files-from - -0 -o ../out --size 8 --report ../report");
    assert_int_equal(result->status, 0);
    assert_int_equal(count_in_report("status", "ok"), 7);
    assert_int_equal(count_in_report("input", "two\nlines"), 1);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char output[64];
        snprintf(output, sizeof output, "out/%s.png", names[i] + 3);
        free(load_png(output).pixels);
    }
    write_text("list", "\xef\xbb\xbfin/a b.obj\r\n\r\nin/a");
    run_pivotry(0, "render --files-from list -o other --format jpeg --size 8");
    assert_string_equal(files_in("other"), "./a b.obj.jpg|./part.stl.jpg|");
}

TEST(a_shared_output_stops_it_before_any_work) {
    start_afresh();
    write_text("in/a/box.obj", BOX_OBJ);
    assert_contains(run_pivotry(2, "render in/a in/box.obj -o out --shard 1/2")->err,
                    "in/box.obj: would share its output with in/a/box.obj");
    assert_int_not_equal(access("out", F_OK), 0);
}

// A stand-in for the importer makes the process that works on its file crash, or wait.
TEST(a_bad_file_a_crash_and_a_stall_stop_nothing_else) {
    start_afresh();
    write_text("pivotry-import", "#!/bin/sh\ncase $1 in *crash*) kill -KILL $PPID;; esac\n"
                                 "while kill -0 $PPID; do sleep 0.1; done\n");
    const outcome *result =
        run_shell("chmod +x pivotry-import; cp \"$pivotry\" own; for name in 0crash.fbx 1stall.fbx "
                  "2bad.stl; do echo x >in/$name; done;"
                  "./own render in gone.ply -o out --size 8 --jobs 1 --timeout 2 --report report");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "2 rendered, 0 skipped, 4 failed");
    assert_string_equal(files_in("out"), "./a/part.stl.png|./box.obj.png|");
    const char *causes[] = {"crashed", "timeout of 2 s", "not STL", "No such file"};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        assert_int_equal(count_in_report("error", causes[i]), 1);
    }
}

static void make_many(int count) {
    start_afresh();
    for (int i = 2; i < count; i++) {
        char path[32];
        char text[512];
        snprintf(path, sizeof path, "in/%d.obj", i);
        snprintf(text, sizeof text, BOX_OBJ "v 0 %d 0\nf 1 2 9\n", i % 9);
        write_text(path, text);
    }
    run_shell("find in -type f | xargs touch -d yesterday");
}

static size_t count_pictures(void) {
    glob_t found;
    size_t count = glob("out/*.png", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

TEST(a_killed_run_resumes_to_the_same_pictures) {
    const int signals[] = {SIGINT, SIGKILL};
    make_many(120);
    run_pivotry(0, "render in -o other --size 200");
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        run_shell("rm -rf out");
        pid_t batch = start_shell(
            "exec env --default-signal setsid \"$pivotry\" render in -o out --size 200 --jobs 3");
        for (int tries = 0; count_pictures() < 5; tries++) {
            assert_true(tries < 100000);
            usleep(200);
        }
        kill(-batch, signals[i]);
        assert_int_equal(wait_for_exit(batch), 128 + signals[i]);
        run_pivotry(0, "render in -o out --size 200 --skip-existing --report report");
        assert_in_range(count_in_report("status", "skipped"), 1, 119);
        assert_string_equal(run_shell("diff -r %s other out", i == 0 ? "" : "-x '.*.tmp'")->out,
                            "");
    }
    run_shell("touch in/7.obj");
    run_pivotry(0, "render in -o out --size 200 --skip-existing --report report");
    assert_int_equal(count_in_report("status", "ok"), 1);
}

TEST(a_full_disk_leaves_no_part_of_a_picture) {
    start_afresh();
    assert_int_equal(run_shell("ulimit -f 2; \"$pivotry\" render in -o out")->status, 1);
    assert_string_equal(files_in("out"), "");
    assert_contains(run_pivotry(1, "render in -o out --size 8 --report /dev/full")->err, "report");
}

TEST(shards_spread_by_parallel_make_one_runs_bytes) {
    make_many(30);
    run_pivotry(0, "render in -o other --size 64 --jobs 1 --threads 3");
    const outcome *result = run_shell("HOME=. parallel \"$pivotry\" render in -o out --size 64 "
                                      "--shard {}/3 --report - ::: 1 2 3 >report");
    assert_int_equal(result->status, 0);
    assert_int_equal(count_in_report("status", "ok"), 30);
    assert_string_equal(run_shell("diff -r other out")->out, "");

    // A file's shard follows from its name alone, in every release.
    run_pivotry(0, "render in/box.obj -o out --size 8 --shard 716/1000 --report report");
    assert_int_equal(count_in_report("status", "ok"), 1);
}

TEST(a_terminal_gets_a_progress_bar) {
    make_many(4);
    write_text("in/1.obj", "x");
    const char *shown =
        run_shell(
            "script -qec '\"$pivotry\" render in -o out --size 8 --jobs 1' /dev/null </dev/null")
            ->out;
    assert_contains(shown, "] 0/5");
    assert_contains(shown, "files/s");
    assert_contains(shown, " left");
    assert_contains(shown, "4 rendered");
}

RUN_TESTS(CASE(a_folder_is_mirrored_whatever_its_links), CASE(any_name_works_and_stays_text),
          CASE(a_shared_output_stops_it_before_any_work),
          CASE(a_bad_file_a_crash_and_a_stall_stop_nothing_else),
          CASE(a_killed_run_resumes_to_the_same_pictures),
          CASE(a_full_disk_leaves_no_part_of_a_picture),
          CASE(shards_spread_by_parallel_make_one_runs_bytes), CASE(a_terminal_gets_a_progress_bar))
