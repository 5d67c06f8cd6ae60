// Assimp's only way to the disk, which keeps it to the rules for side files.
#ifndef IMPORT_FILES_H
#define IMPORT_FILES_H

#include "formats/side_files.h"

#include <assimp/cfileio.h>

typedef struct file_access {
    side_file_rules rules;
    const char *alias; // The name that Assimp knows the model by.
    char *model_bytes;
    size_t model_size;
} file_access;

struct aiFileIO make_file_system(file_access *access);

#endif
