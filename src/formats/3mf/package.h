// Finding the parts of a 3MF file.
#ifndef FORMATS_3MF_PACKAGE_H
#define FORMATS_3MF_PACKAGE_H

#include "formats/3mf/xml.h"

// The entry with a part's name, which may have a leading slash, escapes and any letter case. Or -1.
zip_int64_t package_find(zip_t *archive, const char *written);

// The same for a name that is written in a part, and may be relative to it.
zip_int64_t package_find_beside(zip_t *archive, zip_int64_t part, const char *written);

// The entry that `_rels/.rels` gives for a type of relationship, by the last word of its URI. It is
// left as it was if there is no such relationship.
bool package_find_related(zip_t *archive, const char *type, zip_int64_t *entry, failure *why);

#endif
