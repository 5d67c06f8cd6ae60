// Loads the unpackers on first use, from a module that links them, and forwards each call to it.
//
// Only `pivotry` has this file. The linker takes its definitions ahead of those in the libraries,
// and then drops the libraries. A function that is missing here still works, but brings its library
// back at start-up.
#include "base/sibling.h"
#include "formats/gltf/draco.h"
#include "formats/unpackers.h"

#include <dlfcn.h>
#include <meshoptimizer.h>
#include <pthread.h>
#include <unistd.h>
#include <zip.h>

static void *module;
static failure why_not;

// It lies beside the program, or else among the libraries of the same installation.
static void open_module(void) {
    char path[PATH_MAX];
    find_sibling_program(UNPACKERS_MODULE, path);
    if (access(path, F_OK) != 0) {
        find_sibling_program(MODULES_FROM_PROGRAMS "/" UNPACKERS_MODULE, path);
    }
    module = dlopen(path, RTLD_LAZY);
    if (!module) {
        record_failure(&why_not, "needs " UNPACKERS_MODULE ", which is installed with pivotry: %s",
                       dlerror());
    }
}

bool load_unpackers(failure *why) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_module);
    return module || FAIL(why, "%s", why_not.message);
}

#define LOADED(name) (__extension__(__typeof__(name) *) dlsym(module, #name))

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists of parameters.
#define FUNCTION(type, name, parameters, ...)                                                      \
    type name parameters {                                                                         \
        return LOADED(name)(__VA_ARGS__);                                                          \
    }
#define PROCEDURE(name, parameters, ...)                                                           \
    void name parameters {                                                                         \
        LOADED(name)(__VA_ARGS__);                                                                 \
    }
#define STREAM_DECODER(name)                                                                       \
    FUNCTION(int, name,                                                                            \
             (void *to, size_t count, size_t stride, const unsigned char *from, size_t size), to,  \
             count, stride, from, size)
#define STREAM_FILTER(name)                                                                        \
    PROCEDURE(name, (void *values, size_t count, size_t stride), values, count, stride)
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
FUNCTION(zip_t *, zip_fdopen, (int descriptor, int flags, int *code), descriptor, flags, code)
PROCEDURE(zip_discard, (zip_t *archive), archive)
FUNCTION(zip_int64_t, zip_get_num_entries, (zip_t *archive, zip_flags_t flags), archive, flags)
FUNCTION(const char *, zip_get_name, (zip_t *archive, zip_uint64_t entry, zip_flags_t flags),
         archive, entry, flags)
FUNCTION(zip_int64_t, zip_name_locate, (zip_t *archive, const char *name, zip_flags_t flags),
         archive, name, flags)
FUNCTION(int, zip_stat_index,
         (zip_t *archive, zip_uint64_t entry, zip_flags_t flags, zip_stat_t *status),
         archive, entry, flags, status)
FUNCTION(zip_file_t *, zip_fopen_index, (zip_t *archive, zip_uint64_t entry, zip_flags_t flags),
         archive, entry, flags)
FUNCTION(zip_int64_t, zip_fread, (zip_file_t *file, void *bytes, zip_uint64_t room),
         file, bytes, room)
FUNCTION(int, zip_fclose, (zip_file_t *file), file)
FUNCTION(const char *, zip_strerror, (zip_t *archive), archive)
FUNCTION(const char *, zip_file_strerror, (zip_file_t *file), file)
PROCEDURE(zip_error_init_with_code, (zip_error_t *error, int code), error, code)
FUNCTION(const char *, zip_error_strerror, (zip_error_t *error), error)
PROCEDURE(zip_error_fini, (zip_error_t *error), error)

FUNCTION(struct draco_mesh *, draco_decode, (const void *bytes, size_t size), bytes, size)
PROCEDURE(draco_free, (struct draco_mesh *mesh), mesh)
FUNCTION(struct draco_array, draco_indices, (const struct draco_mesh *mesh), mesh)
FUNCTION(bool, draco_attribute, (struct draco_mesh *mesh, uint32_t id, struct draco_array *array),
         mesh, id, array)

STREAM_DECODER(meshopt_decodeVertexBuffer)
STREAM_DECODER(meshopt_decodeIndexBuffer)
STREAM_DECODER(meshopt_decodeIndexSequence)
STREAM_FILTER(meshopt_decodeFilterOct)
STREAM_FILTER(meshopt_decodeFilterQuat)
STREAM_FILTER(meshopt_decodeFilterExp)
// clang-format on
