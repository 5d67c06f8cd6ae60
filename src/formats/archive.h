// Reading the entries of a ZIP archive, within the limits on inflation.
#ifndef FORMATS_ARCHIVE_H
#define FORMATS_ARCHIVE_H

#include "base/input.h"
#include "base/span.h"

#include <limits.h>
#include <zip.h>

static inline bool is_zip(span head) {
    return span_begins(head, "pk\x03\x04");
}

static inline bool is_gzip(span head) {
    return span_begins(head, "\x1f\x8b\x08");
}

// Null on failure. Closed with zip_discard. It does not need the file to stay open.
zip_t *archive_open(const input *file, failure *why);

// False if that many bytes may not come out of so few.
bool check_inflation(uint64_t size, uint64_t packed_size, failure *why);

// A path as an archive would list it: with forward slashes, none in front, and no "." or "..".
// Empty if it is too long.
void normalize_entry_name(span path, char name[PATH_MAX]);

// An entry that is being inflated. It may not give more than its header says.
typedef struct entry_reader {
    zip_file_t *file; // Closed with zip_fclose.
    const char *name;
    size_t left;
} entry_reader;

bool open_entry(zip_t *archive, zip_int64_t entry, entry_reader *reader, failure *why);

// Returns how many bytes came: 0 at the end, and on failure. The end is where the checksum is
// tested.
size_t read_entry(entry_reader *reader, void *bytes, size_t room, failure *why);

// All of an entry, released with free. Null on failure. `check` may be null.
char *archive_read(zip_t *archive, zip_int64_t entry, head_check *check, size_t *size,
                   failure *why);

#endif
