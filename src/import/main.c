// pivotry-import: turns one model into GLB with Assimp, within limits. See formats/child.h.
#include "base/path.h"
#include "formats/child.h"
#include "import/clips.h"
#include "import/colors.h"
#include "import/conventions.h"
#include "import/limits.h"
#include "import/materials.h"
#include "import/meshes.h"
#include "import/nodes.h"
#include "import/omissions.h"
#include "import/refusal.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SECONDS_PER_MEBIBYTE = 1 };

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
    file_set *opened = access->rules.opened;
    file_set_sort(opened);
    for (size_t i = 0; i < opened->files.count; i++) {
        fprintf(stream, "opened %" PRIu64 " %" PRIu64 "\n", opened->files.items[i].device,
                opened->files.items[i].inode);
    }
    if (source.scene && source.scene->mNumMeshes > 0) {
        convert(stream, &source);
    } else {
        failure why =
            source.scene ? (failure){"it holds nothing to draw"} : explain_refusal(&source);
        fprintf(stream, "error %s\n", why.message);
    }
}

static bool read_model_bytes(file_access *access, failure *why) {
    input file;
    if (!input_adopt(&file, dup(STDIN_FILENO), why)) {
        return false;
    }
    access->model_bytes = input_read_rest(&file);
    access->model_size = (size_t)file.size;
    input_close(&file);
    return access->model_bytes != NULL;
}

int main(int count, char **arguments) {
    FILE *stream = count == ARGUMENT_COUNT ? fdopen(ANSWER_DESCRIPTOR, "wb") : NULL;
    if (!stream) {
        fputs("pivotry-import is started by pivotry, and is of no use alone\n", stderr);
        return 2;
    }
    set_limits(SECONDS_PER_MEBIBYTE);
    // Its own name keeps side files that are named after it within reach.
    char alias[PATH_MAX];
    const char *path = arguments[PATH_ARGUMENT];
    const char *extension = arguments[EXTENSION_ARGUMENT];
    bool named_right = strcasecmp(path_extension(path), extension) == 0;
    snprintf(alias, sizeof alias, "%s%s%s", path_name(path), named_right ? "" : ".",
             named_right ? "" : extension);
    folder_listings listings = {0};
    container holder = {0};
    file_set opened = {0};
    failure why = {0};
    file_access access = {.rules = {.model_path = path,
                                    .scope = (side_file_scope)(arguments[SCOPE_ARGUMENT][0] - '0'),
                                    .opened = &opened,
                                    .listings = &listings,
                                    .holder = &holder},
                          .alias = alias};
    const char *archive = arguments[ARCHIVE_ARGUMENT];
    if (read_model_bytes(&access, &why) &&
        (archive[0] == '\0' || container_open_archive(&holder, archive, &why))) {
        answer(stream, &access);
    } else {
        fprintf(stream, "error %s\n", why.message);
    }
    // The process is about to end, so taking the scene apart would only cost time.
    _exit(fclose(stream) == 0 ? 0 : 1);
}
