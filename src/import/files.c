#include "import/files.h"

#include "base/path.h"
#include "formats/detection.h"
#include "import/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct open_file {
    struct aiFile handle; // First, so that a pointer to it is one to the whole.
    FILE *stream;
    size_t size;
} open_file;

static size_t read_items(struct aiFile *handle, char *buffer, size_t size, size_t count) {
    return fread(buffer, size, count, ((open_file *)handle)->stream);
}

static size_t tell_place(struct aiFile *handle) {
    return (size_t)ftello(((open_file *)handle)->stream);
}

static size_t tell_size(struct aiFile *handle) {
    return ((open_file *)handle)->size;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    static const int origins[] = {
        [aiOrigin_SET] = SEEK_SET, [aiOrigin_CUR] = SEEK_CUR, [aiOrigin_END] = SEEK_END};
    return fseeko(((open_file *)handle)->stream, (off_t)offset, origins[origin]) == 0
               ? aiReturn_SUCCESS
               : aiReturn_FAILURE;
}

// Assimp does not say what it wants a file for, and a scene may hold a glTF file that names a
// buffer.
static bool may_be_for_buffer(const file_access *access, const char *name) {
    return span_among(span_of(path_extension(access->alias)), "gltf glb") ||
           !(has_model_extension(name) || span_among(span_of(path_extension(name)), "mtl shader"));
}

static FILE *open_stream(const file_access *access, const char *name, size_t *size) {
    if (strcmp(name, access->alias) == 0) {
        *size = access->model_size;
        return fmemopen(access->model_bytes, access->model_size, "rb");
    }
    input file;
    char path[PATH_MAX];
    failure why = {0};
    side_file_rules rules = access->rules;
    rules.is_buffer = may_be_for_buffer(access, name);
    if (!open_side_file(rules, span_of(name), &file, path, &why)) {
        return NULL;
    }
    *size = (size_t)file.size;
    FILE *stream = fdopen(file.descriptor, "rb");
    if (!stream) {
        input_close(&file);
    }
    return stream;
}

static struct aiFile *open_named(struct aiFileIO *system, const char *name, const char *mode) {
    const file_access *access = (const file_access *)(void *)system->UserData;
    size_t size = 0;
    FILE *stream = mode[0] == 'r' ? open_stream(access, name, &size) : NULL;
    if (!stream) {
        return NULL;
    }
    open_file *opened = allocate(1, sizeof *opened);
    *opened = (open_file){{.ReadProc = read_items,
                           .TellProc = tell_place,
                           .FileSizeProc = tell_size,
                           .SeekProc = seek},
                          stream,
                          size};
    return &opened->handle;
}

static void close_file(struct aiFileIO *system, struct aiFile *handle) {
    (void)system;
    fclose(((open_file *)handle)->stream);
    free(handle);
}

struct aiFileIO make_file_system(file_access *access) {
    return (struct aiFileIO){open_named, close_file, (char *)access};
}
