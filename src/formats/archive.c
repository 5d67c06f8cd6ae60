#include "formats/archive.h"

#include "base/array.h"
#include "formats/unpackers.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { CHUNK_SIZE = CHECKED_HEAD_SIZE, TRUSTED_MEBIBYTES = 256, MOST_INFLATION = 200 };

zip_t *archive_open(const input *file, failure *why) {
    if (!load_unpackers(why)) {
        return NULL;
    }
    int descriptor = fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0);
    int code = ZIP_ER_OPEN;
    zip_t *archive = descriptor < 0 ? NULL : zip_fdopen(descriptor, 0, &code);
    if (!archive) {
        close(descriptor);
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        record_failure(why, "is not a whole ZIP archive: it may be cut short (%s)",
                       zip_error_strerror(&error));
        zip_error_fini(&error);
    }
    return archive;
}

bool check_inflation(uint64_t size, uint64_t packed_size, failure *why) {
    return size <= (uint64_t)TRUSTED_MEBIBYTES << 20 || size / MOST_INFLATION <= packed_size ||
           FAIL(why, "passes the limit for an archive: over %d MiB, and inflated over %d times",
                TRUSTED_MEBIBYTES, MOST_INFLATION);
}

void normalize_entry_name(span path, char name[PATH_MAX]) {
    char *end = name;
    for (const char *at = path.start; span_length(path) < PATH_MAX && at < path.end;) {
        span step = {at, at};
        while (step.end < path.end && *step.end != '/' && *step.end != '\\') {
            step.end++;
        }
        at = step.end < path.end ? step.end + 1 : step.end;
        if (span_is(step, "..")) {
            char *slash = memrchr(name, '/', (size_t)(end - name));
            end = slash ? slash : name;
        } else if (!span_is_empty(step) && !span_is(step, ".")) {
            end = mempcpy(end, "/", end > name ? 1 : 0);
            end = mempcpy(end, step.start, span_length(step));
        }
    }
    *end = '\0';
}

bool open_entry(zip_t *archive, zip_int64_t entry, entry_reader *reader, failure *why) {
    zip_stat_t status;
    *reader = (entry_reader){0};
    if (zip_stat_index(archive, (zip_uint64_t)entry, 0, &status) != 0) {
        return FAIL(why, "%s", zip_strerror(archive));
    }
    failure cause = {0};
    if (!check_inflation(status.size, status.comp_size, &cause)) {
        return FAIL(why, "%.60s: %.200s", status.name, cause.message);
    }
    *reader = (entry_reader){zip_fopen_index(archive, (zip_uint64_t)entry, 0), status.name,
                             (size_t)status.size};
    return reader->file || FAIL(why, "%.60s: %s", status.name, zip_strerror(archive));
}

size_t read_entry(entry_reader *reader, void *bytes, size_t room, failure *why) {
    zip_int64_t count = zip_fread(reader->file, bytes, room);
    if (count < 0 || (size_t)count > reader->left) {
        record_failure(why, "%.60s: %s", reader->name,
                       count < 0 ? zip_file_strerror(reader->file)
                                 : "is longer than its header says");
        return 0;
    }
    reader->left -= (size_t)count;
    return (size_t)count;
}

char *archive_read(zip_t *archive, zip_int64_t entry, head_check *check, size_t *size,
                   failure *why) {
    entry_reader reader;
    if (!open_entry(archive, entry, &reader, why)) {
        return NULL;
    }
    // It grows as the bytes come, since the header may lie.
    ARRAY(char) bytes = {0};
    for (size_t count = 1; count > 0; bytes.count += count) {
        bool roomy = ARRAY_RESERVE(bytes, CHUNK_SIZE) || out_of_memory(why);
        count = roomy ? read_entry(&reader, bytes.items + bytes.count, CHUNK_SIZE, why) : 0;
        if (check && bytes.count == 0 && count > 0 &&
            !check((span){bytes.items, bytes.items + count}, count + reader.left, why)) {
            break;
        }
    }
    zip_fclose(reader.file);
    if (has_failed(why)) {
        free(bytes.items);
        return NULL;
    }
    *size = bytes.count;
    return bytes.items;
}
