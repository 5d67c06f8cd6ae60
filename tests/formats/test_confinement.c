// Where a model's side files may lie.
#include "import/sandbox.h"
#include "support/programs.h"
#include "support/samples.h"
#include "support/testing.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

static void start_afresh(void) {
    run_shell("rm -rf upload outside; mkdir -p upload/inner outside");
    write_bytes("outside/secret", (const float[]){0, 0, 0, 7, 0, 0, 0, 7, 0}, 9 * sizeof(float));
    run_shell(
        "cp outside/secret outside/a.bin; cp outside/secret upload/inner/b.dat; cp " TEST_FILES
        "/quarters.png outside/a.png");
}

// The second form is glTF 1, which the importer reads.
static const outcome *info_of_buffer(const char *uri, bool imported, const char *options) {
    char text[1024];
    if (imported) {
        snprintf(
            text, sizeof text,
            "{'asset': {'version': '1.0'}, 'scene': 's', 'scenes': {'s': {'nodes': ['n']}},"
            "'nodes': {'n': {'meshes': ['m']}}, 'meshes': {'m': {'primitives': [{'attributes':"
            "{'POSITION': 'a'}, 'mode': 4}]}}, 'accessors': {'a': {'bufferView': 'v', 'count': 3,"
            "'componentType': 5126, 'type': 'VEC3'}}, 'bufferViews': {'v': {'buffer': 'b',"
            "'byteLength': 36}}, 'buffers': {'b': {'byteLength': 36, 'uri': '%s'}}}",
            uri);
    } else {
        snprintf(text, sizeof text,
                 "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],"
                 "'nodes': [{'mesh': 0}], 'meshes': [{'primitives':"
                 "[{'attributes': {'POSITION': 0}}]}], 'accessors': [{'bufferView': 0, 'count': 3,"
                 "'componentType': 5126, 'type': 'VEC3'}], 'bufferViews': [{'buffer': 0,"
                 "'byteLength': 36}], 'buffers': [{'byteLength': 36, 'uri': '%s'}]}",
                 uri);
    }
    write_json("upload/a.gltf", text);
    return run_shell("\"$pivotry\" info upload/a.gltf %s", options);
}

static void assert_buffer(const char *uri, const char *options, bool is_read) {
    for (int imported = 0; imported < 2; imported++) {
        const outcome *result = info_of_buffer(uri, imported, options);
        REQUIRE(result->status == !is_read && (strstr(result->out, " 7 7 0\n") != NULL) == is_read,
                "%s %s, imported %d: %s", uri, options, imported, result->err);
    }
}

TEST(a_buffer_outside_the_folder_needs_a_buffers_extension) {
    start_afresh();
    run_shell("ln -s ../outside/secret upload/link.bin; ln -s ../outside upload/door");
    assert_buffer("../outside/a.bin", "", true);
    assert_buffer("inner/b.dat", "", true);
    assert_buffer("../upload/inner/b.dat", "", true);
    assert_buffer("../outside/secret", "", false);
    assert_buffer("..%2foutside/SECRET", "", false);
    assert_buffer("door/secret", "", false);
    assert_buffer("link.bin", "", false);
    assert_contains(info_of_buffer("../outside/secret", false, "")->err, "must end in .bin");
    assert_contains(info_of_buffer("../outside/absent", false, "")->err, "must end in .bin");

    write_text("upload/scene.lws", "LWSC\n3\nLoadObjectLayer 1 a.gltf\n");
    info_of_buffer("../outside/a.bin", false, "");
    run_pivotry(0, "info upload/scene.lws");
    info_of_buffer("../outside/secret", false, "");
    run_pivotry(1, "info upload/scene.lws");
}

TEST(a_model_and_its_buffer_may_both_be_links_into_a_store) {
    start_afresh();
    run_shell("ln -s ../outside/secret upload/a.bin");
    assert_buffer("a.bin", "", false);
    run_shell("mv upload/a.gltf outside/model; ln -s ../outside/model upload/a.gltf");
    run_pivotry(0, "info upload/a.gltf");
}

TEST(a_confined_model_reads_only_its_own_folder) {
    start_afresh();
    run_shell("cd upload; ln -s ../outside/a.bin link.bin; ln -s \"$PWD/../outside\" door;"
              "ln -s inner near");
    assert_buffer("inner/b.dat", "--side-files folder", true);
    assert_buffer("NEAR/../inner/B.dat", "--side-files folder", true);
    assert_buffer("../outside/a.bin", "--side-files folder", false);
    assert_buffer("link.bin", "--side-files folder", false);
    assert_buffer("door/a.bin", "--side-files folder", false);
    assert_buffer("inner/b.dat", "--side-files none", false);
}

TEST(no_message_tells_whether_a_file_outside_exists) {
    const char *const names[] = {"../../outside/a.png", "../door/a.png", "../link.png", "link.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        start_afresh();
        write_text("upload/a.obj", "mtllib inner/a.mtl\nusemtl a\n" BOX_OBJ);
        run_shell("cd upload; printf 'newmtl a\\nmap_Kd %s\\n' >inner/a.mtl;"
                  "ln -s ../outside door; ln -s ../outside/a.png link.png",
                  names[i]);
        assert_string_equal(run_pivotry(0, "info upload/a.obj")->err, "");
        outcome present = *run_pivotry(0, "info upload/a.obj --side-files folder");
        assert_contains(present.err, "lies outside the model's folder");
        run_shell("rm -r outside");
        assert_string_equal(run_pivotry(0, "info upload/a.obj --side-files folder")->err,
                            present.err);
    }
}

// Returns a bit for each thing that a process in the sandbox can do.
static int try_sandbox(side_file_scope scope) {
    pid_t child = fork();
    if (child == 0) {
        enter_sandbox(&(side_file_rules){
            .model_path = "upload/a.fbx", .scope = scope, .holder = &(container){.archive = NULL}});
        _exit((open("upload/inner/b.dat", O_RDONLY) >= 0) |
              (open("outside/a.bin", O_RDONLY) >= 0) << 1 |
              (open("upload/inner/b.dat", O_WRONLY) >= 0) << 2);
    }
    return wait_for_exit(child);
}

TEST(the_kernel_confines_the_importer) {
    if (syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION) < 0) {
        skip();
    }
    start_afresh();
    assert_int_equal(try_sandbox(SIDE_FILES_ANY), 3);
    assert_int_equal(try_sandbox(SIDE_FILES_FOLDER), 1);
    assert_int_equal(try_sandbox(SIDE_FILES_NONE), 0);
}

TEST(the_importer_inherits_no_descriptor) {
    write_text("pivotry-import",
               "#!/bin/sh\n[ -e /dev/fd/7 ] && echo error open >&3 || echo error shut >&3\n");
    assert_contains(
        run_shell(
            "chmod +x pivotry-import; cp \"$pivotry\" own; echo x >a.fbx; ./own info a.fbx 7<own")
            ->err,
        "shut");
}

TEST(the_thumbnailer_is_confined) {
    char *entry = read_bytes(TEST_FILES "/../../packaging/desktop/pivotry.thumbnailer", NULL);
    assert_contains(entry, " --side-files folder ");
    free(entry);
}

RUN_TESTS(CASE(a_buffer_outside_the_folder_needs_a_buffers_extension),
          CASE(a_model_and_its_buffer_may_both_be_links_into_a_store),
          CASE(a_confined_model_reads_only_its_own_folder),
          CASE(no_message_tells_whether_a_file_outside_exists),
          CASE(the_kernel_confines_the_importer), CASE(the_importer_inherits_no_descriptor),
          CASE(the_thumbnailer_is_confined))
