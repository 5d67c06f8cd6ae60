// pivotry-import: turns one model into GLB with Assimp, within limits. See formats/assimp/assimp.c.
#include "base/path.h"
#include "formats/assimp/assimp.h"
#include "import/files.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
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

// Assimp turns most formats so that Y is up, but leaves these and FBX as they were saved.
static bool has_z_up(const struct aiScene *model, const char *extension) {
    if (span_among(span_of(extension), "blend amf")) {
        return true;
    }
    const struct aiMetadata *facts = model->mMetaData;
    for (unsigned i = 0; facts && i < facts->mNumProperties; i++) {
        if (strcmp(facts->mKeys[i].data, "UpAxis") == 0 && facts->mValues[i].mType == AI_INT32) {
            return *(const int32_t *)facts->mValues[i].mData == 2;
        }
    }
    return false;
}

static const struct aiScene *import(file_access *access) {
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_PP_RVC_FLAGS,
                               aiComponent_ANIMATIONS | aiComponent_BONEWEIGHTS |
                                   aiComponent_CAMERAS | aiComponent_LIGHTS |
                                   aiComponent_TANGENTS_AND_BITANGENTS);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    struct aiFileIO system = make_file_system(access);
    return aiImportFileExWithProperties(
        access->alias,
        aiProcess_ValidateDataStructure | aiProcess_RemoveComponent | aiProcess_Triangulate |
            aiProcess_SortByPType | aiProcess_GenUVCoords | aiProcess_TransformUVCoords,
        &system, settings);
}

static void answer(FILE *stream, file_access *access) {
    const struct aiScene *model = import(access);
    if (!model || model->mNumMeshes == 0) {
        const char *cause = model ? "it holds nothing to draw" : aiGetErrorString();
        fprintf(stream, "error %.*s\n", (int)strcspn(cause, "\r\n") % 400, cause);
        return;
    }
    const struct aiExportDataBlob *converted = aiExportSceneToBlob(model, "glb2", 0);
    if (!converted) {
        fputs("error its scene cannot be converted\n", stream);
        return;
    }
    fprintf(stream, "up %s\n", has_z_up(model, path_extension(access->alias)) ? "z" : "y");
    fwrite(converted->data, 1, converted->size, stream);
}

int main(int count, char **arguments) {
    FILE *stream = count == 4 ? fdopen(IMPORT_DESCRIPTOR, "wb") : NULL;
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
    file_access access = {{arguments[1], NULL, strcmp(arguments[3], "1") != 0, NULL, &listings},
                          alias};
    answer(stream, &access);
    // The process is about to end, so taking the scene apart would only cost time.
    _exit(fclose(stream) == 0 ? 0 : 1);
}
