// Writing files so that all of them take their places, or none does, and never an input's.
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include "base/failure.h"
#include "base/file_set.h"

// How the temporary files of a series begin. Their names end in ".tmp".
#define SERIES_PREFIX ".pivotry-frame-"

typedef struct staged_file {
    char *target, *temporary;
    char *name;    // The last part of the path as it was given.
    uint64_t hash; // Of its bytes.
    bool removes;  // The target is only to go.
} staged_file;

// Zero-initialise it, and end with outputs_discard whatever happens.
typedef struct output_set {
    const file_set *inputs; // Or null. No output may replace one of these.
    bool is_series;
    bool streamed; // Something went to a pipe or a device, and cannot be taken back.
    ARRAY(staged_file) files;
} output_set;

// Writes under a temporary name. A link is followed, and a device or a pipe is written to at once.
// "-" is standard output.
bool outputs_add(output_set *set, const char *path, const void *bytes, size_t size, failure *why);

// Has a file removed along with the others' arrival.
bool outputs_add_removal(output_set *set, const char *path, failure *why);

// Puts the files in their places, in the order in which they were added. A failure leaves the old
// ones as they were.
bool outputs_commit(output_set *set, failure *why);

// Removes what has not been committed, and empties the set.
void outputs_discard(output_set *set);

// For a signal's handler. The functions above block signals while they change the set.
void outputs_unlink_temporaries(const output_set *set);

// As stat, but "-" is standard output.
bool stat_output(const char *path, struct stat *status);

// Makes the folder that the path's first `length` bytes name, and those above it, if they are
// missing.
bool make_folders(const char *path, size_t length, failure *why);

#endif
