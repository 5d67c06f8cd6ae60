// Finding the parts of a 3MF file, and parsing those that are XML.
#ifndef FORMATS_3MF_PACKAGE_H
#define FORMATS_3MF_PACKAGE_H

#include "formats/archive.h"

// The entry with a part's name, which may have a leading slash, escapes and any letter case. Or -1.
zip_int64_t package_find(zip_t *archive, const char *written);

// The same for a name that is written in a part, and may be relative to it.
zip_int64_t package_find_beside(zip_t *archive, zip_int64_t part, const char *written);

// `name` comes without its prefix, and what is in a foreign namespace does not come at all. To
// stop, a handler records a cause in `why`.
typedef struct xml_handlers {
    // Returns whether `end` is to get the start of the element's text. Otherwise that is empty.
    bool (*begin)(void *context, const char *name, const char **attributes, failure *why);
    void (*end)(void *context, const char *name, span text, failure *why);
} xml_handlers;

// Streams the entry, so its size does not count in memory. A cause gets the part's name and the
// line.
bool package_parse(zip_t *archive, zip_int64_t entry, xml_handlers handlers, void *context,
                   failure *why);

// The entry that `_rels/.rels` gives for a type of relationship, by the last word of its URI. It is
// left as it was if there is no such relationship.
bool package_find_related(zip_t *archive, const char *type, zip_int64_t *entry, failure *why);

// The value of the attribute with this name after any prefix, or null.
const char *xml_attribute(const char **attributes, const char *name);

// The same, but empty where there is none.
span xml_attribute_text(const char **attributes, const char *name);

// A whole number from 0, or SIZE_MAX for null or anything else.
size_t take_xml_index(span *text);
size_t parse_xml_index(const char *text);

#endif
