// ASCII STL.
#ifndef FORMATS_STL_TEXT_H
#define FORMATS_STL_TEXT_H

#include "formats/reader.h"

bool read_text_stl(reading *source);

#endif
