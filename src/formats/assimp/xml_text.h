// The little that is needed of an XML file before Assimp parses it.
#ifndef FORMATS_ASSIMP_XML_TEXT_H
#define FORMATS_ASSIMP_XML_TEXT_H

#include "base/span.h"

// iconv's name for the encoding of XML in UTF-16 or UTF-32. Null for any other file.
const char *wide_xml_encoding(span bytes);

// Converts until the bytes or the room end, or a character is damaged. Returns the length.
size_t convert_to_utf8(span bytes, const char *encoding, char *utf8, size_t room);

// The root element's name and attributes, without the brackets. Empty if the text is not XML.
span xml_root_tag(span text);

// Empty if the tag has no such attribute.
span xml_tag_attribute(span tag, const char *name);

#endif
