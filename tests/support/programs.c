#include "support/programs.h"

#include "pivotry/lens.h"
#include "support/testing.h"

#include <jansson.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t start_shell(const char *command) {
    pid_t process = fork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        setenv("pivotry", PIVOTRY_PROGRAM, 1);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    REQUIRE(process > 0, "cannot start %s", command);
    return process;
}

int wait_for_exit(pid_t process) {
    int status = 0;
    assert_int_equal(waitpid(process, &status, 0), process);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void take_text(const char *path, char *text, size_t size) {
    char *bytes = read_bytes(path, NULL);
    snprintf(text, size, "%s", bytes);
    free(bytes);
    remove(path);
}

const outcome *run_shell(const char *format, ...) {
    static outcome result;
    char command[4096] = "exec >.out 2>.err; ";
    size_t length = strlen(command);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command + length, sizeof command - length, format, arguments);
    va_end(arguments);
    result.status = wait_for_exit(start_shell(command));
    take_text(".out", result.out, sizeof result.out);
    take_text(".err", result.err, sizeof result.err);
    return &result;
}

const outcome *run_pivotry(int status, const char *arguments) {
    const outcome *result = run_shell("\"$pivotry\" %s", arguments);
    REQUIRE(result->status == status, "pivotry %s: exit status %d, not %d: %s", arguments,
            result->status, status, result->err);
    return result;
}

pvy_camera load_camera(const char *path) {
    json_t *root = json_load_file(path, 0, NULL);
    pvy_vec3 v[4];
    pvy_vec2 size;
    pvy_vec2 planes;
    double degrees = 0;
    double height = 0;
    REQUIRE(json_unpack(root, "{s[FFF] s[FFF] s[FFF] s[FFF] s[FF] sF sF s?F s?F}", "eye", &v[0].x,
                        &v[0].y, &v[0].z, "target", &v[1].x, &v[1].y, &v[1].z, "up", &v[2].x,
                        &v[2].y, &v[2].z, "world_up", &v[3].x, &v[3].y, &v[3].z, "size", &size.x,
                        &size.y, "near", &planes.x, "far", &planes.y, "fov", &degrees, "height",
                        &height) == 0,
            "%s is no camera file", path);
    json_decref(root);
    pvy_camera camera = pvy_default_camera();
    assert_false(pvy_look_at(&camera, v[0], v[1], v[2]) || pvy_set_world_up(&camera, v[3]) ||
                 pvy_set_viewport(&camera, size.x, size.y) ||
                 (height > 0 ? pvy_set_orthographic(&camera, height)
                             : pvy_set_perspective(&camera, pvy_radians(degrees))));
    camera.lens.near_plane = planes.x;
    camera.lens.far_plane = planes.y;
    return camera;
}

bool has_cad(void) {
    return access(PIVOTRY_PROGRAM "-cad", X_OK) == 0;
}
