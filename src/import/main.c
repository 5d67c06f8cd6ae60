// pivotry-import: turns one model into GLB with Assimp, within limits. See formats/child.h.
#include "base/path.h"
#include "formats/child.h"
#include "import/clips.h"
#include "import/colors.h"
#include "import/conventions.h"
#include "import/materials.h"
#include "import/meshes.h"
#include "import/nodes.h"
#include "import/omissions.h"
#include "import/refusal.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BASE_SECONDS = 20, BASE_GIBIBYTES = 2, BYTES_PER_BYTE = 100 };

// The limits grow with the file: one more second for each MiB, and BYTES_PER_BYTE of memory.
static void set_limits(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
#ifndef __SANITIZE_ADDRESS__ // The sanitizer reserves terabytes of addresses.
    rlim_t machine = (rlim_t)sysconf(_SC_PHYS_PAGES) * (rlim_t)sysconf(_SC_PAGESIZE);
    rlim_t memory = ((rlim_t)BASE_GIBIBYTES << 30) + BYTES_PER_BYTE * (rlim_t)status.st_size;
    memory = memory < machine / 4 * 3 ? memory : machine / 4 * 3;
    setrlimit(RLIMIT_AS, &(struct rlimit){memory, memory});
#endif
    // Both are inherited from whoever started pivotry.
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGALRM, SIG_DFL);
    alarm(BASE_SECONDS + (unsigned)(status.st_size >> 20));
}

static void write_heading(FILE *stream, const source_model *source, const glb *file) {
    fprintf(stream, "up %s\n", up_axis_name(source));
    if (unit_name(source)) {
        fprintf(stream, "unit %s\n", unit_name(source));
    }
    for (size_t i = 0; i < file->warnings.count; i++) {
        fprintf(stream, "warning %s\n", file->warnings.items[i]);
    }
}

static void convert(FILE *stream, const source_model *source) {
    glb file = glb_create();
    hierarchy tree = make_hierarchy(source);
    warn_of_omissions(&file, source);
    if (!settle_vertex_colors(source)) {
        glb_warn(&file, "the alpha of vertex colours is not drawn");
    }
    write_materials(&file, source);
    write_nodes(&file, &tree);
    bind_pose pose = make_bind_pose(&file, &tree);
    write_meshes(&file, &tree, &pose);
    if (!write_clips(&file, &tree)) {
        glb_warn(&file, "an animation is damaged or too large, and is left out");
    }
    leave_bind_pose_in_clips(&pose);
    write_heading(stream, source, &file);
    if (!glb_write(&file, stream)) {
        fputs("error its scene passes the limit of 4 GiB\n", stream);
    }
    free_bind_pose(&pose);
    free_hierarchy(&tree);
    glb_free(&file);
}

static void answer(FILE *stream, file_access *access) {
    source_model source = read_source(access);
    if (source.scene && source.scene->mNumMeshes > 0) {
        convert(stream, &source);
    } else {
        failure why =
            source.scene ? (failure){"it holds nothing to draw"} : explain_refusal(&source);
        fprintf(stream, "error %s\n", why.message);
    }
}

int main(int count, char **arguments) {
    FILE *stream = count == 4 ? fdopen(ANSWER_DESCRIPTOR, "wb") : NULL;
    if (!stream) {
        fputs("pivotry-import is started by pivotry, and is of no use alone\n", stderr);
        return 2;
    }
    set_limits(arguments[1]);
    // Its own name keeps side files that are named after it within reach.
    char alias[PATH_MAX];
    const char *name = path_name(arguments[1]);
    bool named_right = strcasecmp(path_extension(name), arguments[2]) == 0;
    snprintf(alias, sizeof alias, "%s%s%s", name, named_right ? "" : ".",
             named_right ? "" : arguments[2]);
    folder_listings listings = {0};
    file_access access = {
        .rules = {arguments[1], NULL, strcmp(arguments[3], "1") != 0, NULL, &listings},
        .alias = alias};
    answer(stream, &access);
    // The process is about to end, so taking the scene apart would only cost time.
    _exit(fclose(stream) == 0 ? 0 : 1);
}
