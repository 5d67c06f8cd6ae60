// An open glTF file, and how its JSON is read.
//
// Nothing in the JSON is trusted. A reference goes through gltf_item, and a size through gltf_size.
#ifndef FORMATS_GLTF_DOCUMENT_H
#define FORMATS_GLTF_DOCUMENT_H

#include "base/name_map.h"
#include "formats/json_document.h"
#include "formats/reader.h"

// A buffer or a decompressed view, loaded when it is first needed.
typedef struct gltf_blob {
    span bytes; // Null until then.
    char *owned;
} gltf_blob;

typedef struct gltf {
    reading *source;
    failure *why;
    json_document json;
    json_t *root; // Of that.
    span binary;  // A GLB file's own buffer.
    gltf_blob *buffers, *views;
    ARRAY(gltf_blob) side_blobs;  // Each side file is read once, however many URIs name it.
    name_map side_numbers;        // By device and inode.
    uint32_t *materials, *images; // The asset's number plus 2, or 0 before the first use.
    uint64_t bytes_read;          // Of the file and its buffers.
    uint64_t bytes_stored;        // What has been made of them.
    bool converted;               // pivotry-import wrote it, from another format.
} gltf;

// The document must be closed either way.
bool gltf_open(gltf *file, reading *source, bool converted);
void gltf_close(gltf *file);

// To be called before allocating. Many primitives can name one accessor and many nodes can pose one
// mesh, so a small file could otherwise ask for any amount of memory. It is false too
// once the load has been cancelled.
bool gltf_may_store(gltf *file, uint64_t bytes);

// What to do about meshopt's newer streams, which meshoptimizer 0.18 cannot decode.
#define MESHOPT_REMEDY "save it with no compression, with Draco, or with meshopt's version 0"

#define GLTF_BAD_SIZE SIZE_MAX

// A whole number from 0 to 2^48, `absent` if the value is null, and otherwise GLTF_BAD_SIZE.
size_t gltf_size(const json_t *value, size_t absent);

// The object that `reference` numbers in one of the root's arrays. Null, with a cause, if there is
// none.
json_t *gltf_item(const gltf *file, const char *array, const json_t *reference);

static inline size_t gltf_count(const gltf *file, const char *array) {
    return json_array_size(json_object_get(file->root, array));
}

static inline json_t *gltf_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

double gltf_number(const json_t *object, const char *key, double absent);

// Leaves the values as they are unless the key has an array of at least `count`.
void gltf_numbers(const json_t *object, const char *key, double *values, size_t count);

// "" if the key has no string.
const char *gltf_text(const json_t *object, const char *key);

#endif
