// Parsing a part of a 3MF file that is XML.
#ifndef FORMATS_3MF_XML_H
#define FORMATS_3MF_XML_H

#include "formats/3mf/plain_elements.h"
#include "formats/archive.h"

// `name` comes without its prefix, and what is in a foreign namespace does not come at all. To
// stop, a handler records a cause in `why`.
typedef struct xml_handlers {
    // Returns whether `end` is to get the start of the element's text. Otherwise that is empty.
    bool (*begin)(void *context, const char *name, const char **attributes, failure *why);
    void (*end)(void *context, const char *name, span text, failure *why);
    // May be null. It is offered each run whose leader has just ended. If it returns false, the
    // elements come one by one.
    bool (*take_run)(void *context, const plain_elements *found, const plain_run *run);
    int threads; // With two, the part is inflated while runs are looked for.
} xml_handlers;

// Streams the entry, so its size does not count in memory. A cause gets the part's name and the
// line.
bool parse_xml_part(zip_t *archive, zip_int64_t entry, xml_handlers handlers, void *context,
                    failure *why);

// The value of the attribute with this name after any prefix, or null.
const char *xml_attribute(const char **attributes, const char *name);

// The same, but empty where there is none.
span xml_attribute_text(const char **attributes, const char *name);

// A whole number from 0, or SIZE_MAX for null or anything else.
size_t take_xml_index(span *text);
size_t parse_xml_index(const char *text);

#endif
