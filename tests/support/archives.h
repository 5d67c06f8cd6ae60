// Making a 3MF file around one model part. The fuzzer uses this too, so it needs no cmocka.
#ifndef SUPPORT_ARCHIVES_H
#define SUPPORT_ARCHIVES_H

#include <stdbool.h>
#include <stdio.h>
#include <zip.h>

static inline bool write_3mf(const char *path, const void *part, size_t size, zip_int32_t method) {
    zip_t *archive = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    return archive &&
           zip_file_add(archive, "3D/3dmodel.model", zip_source_buffer(archive, part, size, 0),
                        0) == 0 &&
           zip_set_file_compression(archive, 0, method, 1) == 0 && zip_close(archive) == 0;
}

static inline bool add_to_3mf(const char *path, const char *name, const void *bytes, size_t size) {
    zip_t *archive = zip_open(path, 0, NULL);
    return archive &&
           zip_file_add(archive, name, zip_source_buffer(archive, bytes, size, 0), 0) >= 0 &&
           zip_close(archive) == 0;
}

#endif
