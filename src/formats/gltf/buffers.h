// The bytes behind a glTF file's URIs and buffer views.
#ifndef FORMATS_GLTF_BUFFERS_H
#define FORMATS_GLTF_BUFFERS_H

#include "formats/gltf/document.h"

// A data URI or a side file. The caller frees `owned`.
bool gltf_load_uri(gltf *file, const json_t *uri, gltf_blob *blob, failure *why);

// Decompressed if need be. The bytes last until the document is closed.
bool gltf_view_bytes(gltf *file, const json_t *reference, span *bytes);

#endif
