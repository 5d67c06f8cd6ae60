// ASCII STL.
#ifndef MODEL_STL_TEXT_H
#define MODEL_STL_TEXT_H

#include "model/reader.h"

bool read_text_stl(reading *source);

#endif
