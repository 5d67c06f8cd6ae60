// One model part of a 3MF file: its meshes, components and build.
#ifndef FORMATS_3MF_MODEL_PART_H
#define FORMATS_3MF_MODEL_PART_H

#include "formats/3mf/objects.h"
#include "formats/3mf/package.h"

// The whole file, as far as it has been read.
typedef struct package_model {
    zip_t *archive;
    struct asset *asset;
    const read_progress *progress; // Or null.
    int threads;
    slicer_project project;
    object_table objects;
    ARRAY(zip_int64_t) parts; // The root part, and then each that a part before it refers to.
    bool *listed;             // For each entry of the archive: whether it is among those.
    uint32_t *images;         // Likewise, for the parts' property tables.
} package_model;

// Adds an entry to the parts, unless it is there. False if memory ran out.
bool list_model_part(package_model *whole, zip_int64_t entry);

bool read_model_part(package_model *whole, zip_int64_t entry, failure *why);

#endif
