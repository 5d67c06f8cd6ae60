// The unpackers: libzip, Draco and meshoptimizer's decoders.
//
// With the libraries that they bring, they take longer to load than a small model takes to draw,
// and most files need none of them. So `pivotry` puts off loading them, in cli/late_unpackers.c.
// Everything else links them as usual.
#ifndef FORMATS_UNPACKERS_H
#define FORMATS_UNPACKERS_H

#include "base/failure.h"

// It must succeed before any of their functions is called. Any thread may call it, and often.
bool load_unpackers(failure *why);

#endif
