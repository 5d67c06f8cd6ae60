// Fails each allocation of a job in turn. The job must then say so, or give what it would have
// given anyway. It must not crash, or keep memory, a descriptor or a temporary file.
#include "base/hash.h"
#include "cli/pictures/job.h"
#include "stress/allocator.h"
#include "support/archives.h"
#include "support/costly.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"

#include <dlfcn.h>
#include <glob.h>
#include <signal.h>
#include <unistd.h>

enum { FAULT_STATUS = 3 };

typedef struct attempt {
    long allocations, leaked_blocks, leaked_descriptors;
    bool failed;
    size_t warnings;
    uint64_t output; // A hash of the files that it wrote.
} attempt;

static long count_descriptors(void) {
    long count = 0;
    for (int number = 0; number < 64; number++) {
        count += close(dup(number)) == 0;
    }
    return count;
}

static uint64_t take_output(void) {
    glob_t found;
    uint64_t hash = 0;
    for (size_t i = 0, count = glob("out/*", GLOB_PERIOD, NULL, &found) ? 0 : found.gl_pathc;
         i < count; i++) {
        size_t size = 0;
        if (found.gl_pathv[i][strlen(found.gl_pathv[i]) - 1] != '.') {
            char *bytes = read_bytes(found.gl_pathv[i], &size);
            hash += hash_bytes(bytes, size) | 1;
            free(bytes);
            remove(found.gl_pathv[i]);
        }
    }
    globfree(&found);
    return hash;
}

static attempt try_job(const options *chosen, destination place, long doomed) {
    attempt result = {.leaked_blocks = -count_live_blocks(),
                      .leaked_descriptors = -count_descriptors()};
    fail_allocation(doomed);
    json_t *answer = run_job(chosen, place, chosen->files[0], chosen->output);
    result.allocations = count_allocations();
    fail_allocation(0);
    result.failed = !json_is_null(json_object_get(answer, "error"));
    result.warnings = json_array_size(json_object_get(answer, "warnings"));
    json_decref(answer);
    result.leaked_blocks += count_live_blocks();
    result.leaked_descriptors += count_descriptors();
    result.output = take_output();
    return result;
}

static bool failed_in(const char *library) {
    Dl_info place;
    return dladdr(failed_caller(), &place) && strstr(place.dli_fname, library);
}

// Some faults cannot be mended from outside. libzip loses a block if an entry
// fails to open, and the C library's time zone, which libzip asks for, gains or loses one.
static const char *judge(attempt tried, attempt clean) {
    long excused = failed_in("libzip") || (failed_in("libc.") && tried.leaked_blocks < 0) ? 1 : 0;
    if (labs(tried.leaked_blocks) > excused || tried.leaked_descriptors != 0) {
        return "leaks";
    }
    if (tried.failed) {
        return tried.output == 0 ? NULL : "fails, and leaves a file";
    }
    // libwebp can do without some of its memory, and then encodes in another way.
    return tried.warnings > clean.warnings || tried.output == clean.output || failed_in("libwebp")
               ? NULL
               : "gives another picture, and does not say so";
}

// The lossless decoder of libwebp 1.2.4 can crash when one of its own allocations fails.
static void end_after_crash(int number) {
    _exit(failed_in("libwebp") ? 0 : 128 + number);
}

// Each runs in a process of its own, so that a crash can be named.
static int count_faults(const options *chosen, destination place, attempt clean) {
    int faults = 0;
    for (long doomed = 1; doomed <= clean.allocations; doomed++) {
        fflush(NULL);
        pid_t child = fork();
        if (child == 0) {
            const struct sigaction on_crash = {.sa_handler = end_after_crash};
            sigaction(SIGSEGV, &on_crash, NULL);
            sigaction(SIGABRT, &on_crash, NULL);
            const char *fault = judge(try_job(chosen, place, doomed), clean);
            if (fault) {
                dprintf(STDOUT_FILENO, "%s: allocation %ld %s\n", chosen->files[0], doomed, fault);
            }
            _exit(fault ? FAULT_STATUS : 0);
        }
        int status = wait_for_exit(child);
        if (status != 0 && status != FAULT_STATUS) {
            printf("%s: allocation %ld crashes\n", chosen->files[0], doomed);
            take_output();
        }
        faults += status != 0;
    }
    return faults;
}

// Returns the number of faults.
static int fail_each_allocation(const char *words) {
    char text[512];
    char *arguments[32] = {"pivotry",   "render", "--size", "12",
                           "--threads", "1",      "-o",     "out/a.png"};
    int count = 8;
    snprintf(text, sizeof text, "%s", words);
    for (char *word = strtok(text, " "); word; word = strtok(NULL, " ")) {
        arguments[count++] = word;
    }
    options chosen;
    file_set inputs = {0};
    destination place;
    assert_true(read_options(count, arguments, &chosen, &(exit_status){0}) &&
                complete_options(&chosen) == EXIT_DONE && ARRAY_RESERVE(inputs.files, 64));
    chosen.loading.files_read = &inputs;
    assert_true(choose_destination(&chosen, &place, &(failure){0}));
    // Libraries keep some memory from their first call, which for the locale comes with a message.
    json_decref(job_result("a cause"));
    try_job(&chosen, place, 0);
    attempt clean = try_job(&chosen, place, 0);
    REQUIRE(!clean.failed && clean.allocations > 10, "%s fails of itself", words);
    int faults = count_faults(&chosen, place, clean);
    file_set_free(&inputs);
    options_free(&chosen);
    return faults;
}

static void assert_no_faults(const char *const *calls, size_t count) {
    int faults = 0;
    run_shell("mkdir -p out; cp " TEST_FILES "/*.* .");
    for (size_t i = 0; i < count; i++) {
        faults += fail_each_allocation(calls[i]);
    }
    assert_int_equal(faults, 0);
}

static void write_project(void) {
    static const char colors[] = "{\"filament_colour\": [\"#ff0000\", \"#0000ff\", \"#00ff00\"]}";
    size_t size = 0;
    char *bytes = read_bytes(TEST_FILES "/painted.model", &size);
    assert_true(write_3mf("project.3mf", bytes, size, ZIP_CM_STORE));
    free(bytes);
    bytes = read_bytes(TEST_FILES "/slicer.config", &size);
    assert_true(
        add_to_3mf("project.3mf", "Metadata/model_settings.config", bytes, size) &&
        add_to_3mf("project.3mf", "Metadata/project_settings.config", colors, strlen(colors)));
    free(bytes);
}

TEST(in_each_reader) {
    const char *const files[] = {"binary.stl",
                                 "text.stl",
                                 "slope.obj",
                                 "binary.ply",
                                 "text.ply",
                                 "textured.ply",
                                 "splats.ply",
                                 "faces.off",
                                 "named.xyz",
                                 "scans.pts",
                                 "binary.pcd",
                                 "compressed.pcd",
                                 "text.pcd",
                                 "extended.las",
                                 "centres.splat",
                                 "parts.3mf",
                                 "project.3mf",
                                 "slope.zip",
                                 "text.stl.gz",
                                 "draco.glb",
                                 "meshopt.glb",
                                 "materials.gltf",
                                 "skinned.gltf",
                                 "animated.gltf --time 0.5",
                                 "pictures.obj --size 2",
                                 "comb.obj"};
    write_project();
    write_text("pictures.mtl",
               "newmtl a\nmap_Kd quarters.jpg\nmap_Ke quarters.webp\n"
               "map_d quarters.runs.tga\nmap_Pr quarters.bmp\nmap_Pm stripes.png\n");
    write_text("pictures.obj", "mtllib pictures.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                               "vt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n");
    assert_true(write_stripes("stripes.png", 64) && write_comb("comb.obj", 700));
    assert_no_faults(files, COUNT_OF(files));
}

// The children lie beside the program that starts them, so stand-ins there give stored answers.
TEST(in_the_answer_of_each_child) {
    const char *const files[] = {"slope.igs", "any.fbx"};
    write_text("any.fbx", "any");
    assert_no_faults(files, COUNT_OF(files));
}

TEST(in_each_kind_of_render) {
    const char *const calls[] = {
        "slope.obj --shadow --auto -o out/a.jpg",
        "text.stl --around 2 --outputs color,depth,normal,id --colmap -o out",
        "text.stl --turntable 2 -o out/a.webp", "text.stl --view top --view front -o out/a.webp",
        "box.obj --section x --edges --together"};
    write_text("box.obj", BOX_OBJ);
    assert_no_faults(calls, COUNT_OF(calls));
}

RUN_TESTS(CASE(in_each_reader), CASE(in_the_answer_of_each_child), CASE(in_each_kind_of_render))
