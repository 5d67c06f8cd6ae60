// Naming the things that turn up under a model's name.
#ifndef FORMATS_FOREIGN_H
#define FORMATS_FOREIGN_H

#include "formats/reader.h"

// What the file is and what to do about it, or null if it is nothing known.
const char *describe_foreign_file(const file_head *head, bool may_be_packed);

#endif
