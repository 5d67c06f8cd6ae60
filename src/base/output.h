// Writing a file atomically.
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include "base/failure.h"

#include <stddef.h>

// Writes under a temporary name and renames, so a failure leaves an old file as it was. A link is
// followed, and a device or a pipe is written to directly. "-" is standard output.
bool write_whole_file(const char *path, const void *bytes, size_t size, failure *why);

// Makes the folder that the path's first `length` bytes name, and those above it, if they are
// missing.
bool make_folders(const char *path, size_t length, failure *why);

#endif
