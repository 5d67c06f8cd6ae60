// The bytes behind a glTF file's URIs and buffer views.
#ifndef FORMATS_GLTF_BUFFERS_H
#define FORMATS_GLTF_BUFFERS_H

#include "formats/gltf/document.h"

// Loads a data URI or a side file. The caller frees `blob->owned`.
// `check` is for a side file. With none, the file is taken for a buffer.
bool gltf_load_uri(gltf *file, const json_t *uri, head_check *check, gltf_blob *blob, failure *why);

// Calls touch_side_file for the URIs in one of the root's arrays.
void gltf_touch_side_files(const gltf *file, const char *array);

// Gets a buffer view's bytes, decompressed if necessary. They last until the document is closed.
bool gltf_view_bytes(gltf *file, const json_t *reference, span *bytes);

#endif
