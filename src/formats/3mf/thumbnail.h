// The picture that a slicer or a CAD program leaves inside a 3MF file.
#ifndef FORMATS_3MF_THUMBNAIL_H
#define FORMATS_3MF_THUMBNAIL_H

#include "image/bitmap.h"

// False if the file is no 3MF or has no picture that can be read. The image must be freed either
// way.
bool load_3mf_thumbnail(const char *path, int wanted_side, bitmap *image);

#endif
