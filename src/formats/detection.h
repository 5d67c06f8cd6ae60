// Telling a file's format, by its content and its name.
#ifndef FORMATS_DETECTION_H
#define FORMATS_DETECTION_H

#include "formats/reader.h"

// Whether the name is one that a model would have, with or without ".gz".
bool has_model_extension(const char *path);

// Of one model in several formats, that with the lowest rank is likely to show the most.
int rank_by_extension(const char *path);

// Reads the head of the source's file. Null, with a cause, if it is in no format that is read.
const model_format *detect_format(reading *source);

#endif
