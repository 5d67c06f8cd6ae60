// What a format's reader is given, and what it offers.
#ifndef MODEL_READER_H
#define MODEL_READER_H

#include "base/input.h"
#include "base/span.h"
#include "model/scene.h"

// The start of a file, by which its format is told.
typedef struct file_head {
    span bytes;
    uint64_t file_size;
    bool is_text;
} file_head;

typedef struct reading {
    input file;     // At its first byte.
    file_head head; // Valid until the file is read from.
    const char *path;
    scene *model;
    failure *why;
} reading;

typedef struct model_format {
    const char *name;
    const char *extensions; // Lower case, parted by spaces.
    pvy_vec3 up;
    // Whether the content shows the file to be of this format, whatever its name.
    bool (*recognize)(const file_head *head);
    // Also gets files that only the extension speaks for, and says what is wrong with them.
    bool (*read)(reading *source);
} model_format;

extern const model_format stl_format, obj_format, ply_format;

#endif
