// Other kinds of text that share an extension with point clouds.
#ifndef FORMATS_XYZ_LOOKALIKES_H
#define FORMATS_XYZ_LOOKALIKES_H

#include "base/span.h"

bool is_esri_grid(span text);

// What the text is and what to do about it, or null if it is nothing known.
const char *describe_lookalike(span text);

#endif
