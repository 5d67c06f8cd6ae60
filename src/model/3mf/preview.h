// The picture that a slicer or a CAD program leaves inside a 3MF file.
#ifndef MODEL_3MF_PREVIEW_H
#define MODEL_3MF_PREVIEW_H

#include "model/image.h"

// False if the file is no 3MF or has no picture that can be read. The image must be freed either
// way.
bool load_3mf_preview(const char *path, bitmap *image);

#endif
