// The camera file, which docs/command-line.md specifies. Users keep these files, so every later
// release must read them.
#ifndef FORMATS_CAMERA_FILE_H
#define FORMATS_CAMERA_FILE_H

#include "base/file_set.h"
#include "base/span.h"
#include "scene/framing.h"

#include <jansson.h>

// Whether --camera's value is the JSON itself and not a path.
bool is_inline_camera(const char *source);

bool parse_camera(span text, camera_request *stored, failure *why);

// Fills in what the request does not say already.
bool read_camera(const char *source, camera_request *request, failure *why);

// Null if memory ran out.
json_t *camera_to_json(const pvy_camera *camera);

// It never replaces one of `inputs`.
bool write_camera(const pvy_camera *camera, const char *path, const file_set *inputs, failure *why);

#endif
