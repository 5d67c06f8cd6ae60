// The interface of a format's reader.
#ifndef FORMATS_READER_H
#define FORMATS_READER_H

#include "base/input.h"
#include "base/span.h"
#include "formats/side_files.h"
#include "scene/asset.h"

// The start of a file, for detecting its format.
typedef struct file_head {
    span bytes;
    uint64_t file_size;
    bool is_text;
} file_head;

typedef struct reading {
    input file;       // At its first byte.
    file_head head;   // Valid until the file is read from.
    const char *path; // The model's own, as its container has it.
    side_file_rules side_files;
    const char *importer_folder; // As in load_settings.
    int threads;
    bool keyframes; // Load animation keyframes, and not only the list of animations.
    bool variants;  // Load the variants' materials, and not only their names.
    bool recolored; // The user gives a colour, so make none up for a model that has none.
    struct asset *asset;
    failure *why;
} reading;

typedef struct model_format {
    const char *name;
    const char *extensions; // Lower case, separated by spaces.
    pvy_vec3 up;
    up_source up_source;
    // Whether the content shows the file to be of this format, whatever its name.
    bool (*recognize)(const file_head *head);
    // Also called for a file that matches only by extension, and must then say what is wrong.
    bool (*read)(reading *source);
    bool may_be_packed; // The file may be a ZIP or gzip archive.
    // Opens every side file that `read` might, in the quickest way. Null if the format has none.
    bool (*open_side_files)(reading *source);
} model_format;

extern const model_format stl_format, obj_format, ply_format, gltf_format, three_mf_format,
    off_format, assimp_format, las_format, pcd_format, splat_format, xyz_format, step_format,
    iges_format;

#endif
