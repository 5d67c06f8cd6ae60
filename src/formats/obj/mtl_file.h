// Reading one MTL file.
#ifndef FORMATS_OBJ_MTL_FILE_H
#define FORMATS_OBJ_MTL_FILE_H

#include "formats/obj/mtl.h"

// Defines those of the set's materials that no earlier library has defined.
bool read_library(mtl_set *set, span name, failure *why);

#endif
