#include "api/scene.h"
#include "base/path.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

static char importer_folder[2 * PATH_MAX];

// It is found as the library is loaded, since the host may change its current folder later. The
// importers lie beside the library, or else among the programs of the same installation.
__attribute__((constructor)) static void find_importers(void) {
    Dl_info library;
    char own[PATH_MAX];
    if (dladdr(importer_folder, &library) && realpath(library.dli_fname, own)) {
        int length = (int)(path_name(own) - own);
        snprintf(importer_folder, sizeof importer_folder, "%.*spivotry-import", length, own);
        bool beside = access(importer_folder, F_OK) == 0;
        snprintf(importer_folder, sizeof importer_folder, "%.*s%s", length, own,
                 beside ? "" : PROGRAMS_FROM_LIBRARIES "/");
    }
}

static bool take_load_options(const pvy_load_options *given, load_settings *loading,
                              pvy_error *error) {
    static const side_file_scope scopes[] = {[PVY_SIDE_FILES_FOLDER] = SIDE_FILES_FOLDER,
                                             [PVY_SIDE_FILES_ANY] = SIDE_FILES_ANY,
                                             [PVY_SIDE_FILES_NONE] = SIDE_FILES_NONE};
    pvy_load_options options = given ? *given : (pvy_load_options){0};
    if ((size_t)options.side_files >= COUNT_OF(scopes)) {
        return REFUSE(error, "side_files is not one of its values");
    }
    *loading = (load_settings){.side_files = scopes[options.side_files],
                               .keyframes = true,
                               .variants = true,
                               .progress = progress_of(options.cancel),
                               .importer_folder = importer_folder};
    return take_threads_option(options.threads, &loading->threads, error);
}

static pvy_scene *load(const char *const *paths, size_t count, load_settings loading,
                       pvy_error *error) {
    struct model model;
    failure why = {0};
    loading.together = count > 1;
    if (load_model(paths, count, loading, &(scene_settings){0}, &model, &why)) {
        return adopt_model(&model, error);
    }
    pass_on(is_cancelled(loading.progress) ? &(failure){CANCELLED} : &why, PVY_ERROR_FILE,
            loading.together ? NULL : paths[0], error);
    return NULL;
}

pvy_scene *pvy_load_scene(const char *const *paths, size_t path_count,
                          const pvy_load_options *options, pvy_error *error) {
    bool valid = (paths && path_count > 0) || REFUSE(error, "there is no path");
    for (size_t i = 0; valid && i < path_count; i++) {
        valid = paths[i] || REFUSE(error, "a path is null");
    }
    load_settings loading;
    return valid && take_load_options(options, &loading, error)
               ? load(paths, path_count, loading, error)
               : NULL;
}

pvy_scene *pvy_load_scene_from_memory(const void *bytes, size_t size, const char *name,
                                      const pvy_load_options *options, pvy_error *error) {
    load_settings loading;
    if (!(bytes || size == 0 || REFUSE(error, "the bytes are null")) ||
        !take_load_options(options, &loading, error)) {
        return NULL;
    }
    const char *start = bytes ? bytes : "";
    loading.contents = (span){start, start + size};
    loading.side_files = SIDE_FILES_NONE;
    name = name && name[0] ? name : "model";
    return load(&name, 1, loading, error);
}
