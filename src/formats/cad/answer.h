// From the records of pivotry-cad to an asset.
#ifndef FORMATS_CAD_ANSWER_H
#define FORMATS_CAD_ANSWER_H

#include "formats/reader.h"

// It trusts none of the numbers, since a bad file may have upset the child.
bool read_cad_records(reading *source);

#endif
