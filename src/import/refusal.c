#include "import/refusal.h"

#include "base/lines.h"
#include "import/memory.h"

#include <assimp/cimport.h>
#include <ctype.h>
#include <expat.h>

// Assimp says neither what is wrong with XML nor where. Read as Latin-1, no byte is wrong in
// itself.
static void find_xml_error(span text, failure *why) {
    enum { CHUNK_SIZE = 1 << 20 };
    XML_Parser parser = XML_ParserCreate("ISO-8859-1");
    require_memory(parser != NULL);
    text = without_byte_order_mark(text);
    for (bool last = false; !last && !has_failed(why); text.start += last ? 0 : CHUNK_SIZE) {
        last = span_length(text) <= CHUNK_SIZE;
        if (XML_Parse(parser, text.start, last ? (int)span_length(text) : CHUNK_SIZE, last) ==
            XML_STATUS_ERROR) {
            enum XML_Error code = XML_GetErrorCode(parser);
            bool cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
            record_failure(why, "line %lu: bad XML: %s", XML_GetCurrentLineNumber(parser),
                           cut ? "the file is cut short" : XML_ErrorString(code));
        }
    }
    XML_ParserFree(parser);
}

// An error may be empty, a fragment, or the text of an exception from C++'s library.
static bool says_something(span error) {
    size_t words = 0;
    for (span rest = error; !span_is_empty(rest);) {
        span word = take_word(&rest);
        words += span_length(word) > 1 && isalpha((unsigned char)*word.start) ? 1 : 0;
    }
    return words >= 2 && !span_has(error, "std::") && !span_has(error, "::_M_") &&
           !span_has(error, "basic_string") && !span_begins(error, "no suitable reader");
}

failure explain_refusal(const source_model *source) {
    failure why = {0};
    span error = span_trimmed(span_of(aiGetErrorString()));
    if (has_format(source, XML_FORMATS) && span_has(error, "XML")) {
        find_xml_error(source->bytes, &why);
    }
    if (span_has(error, "bad_alloc")) {
        record_failure(&why, "it is damaged, or needs more memory than the limit");
    } else if (says_something(error)) {
        record_failure(&why, "%.400s", error.start);
    } else {
        record_failure(&why, "it is damaged, or is not a .%s file", source->extension);
    }
    for (char *at = why.message; *at; at++) {
        *at = (char)(is_blank(*at) ? ' ' : *at);
    }
    return why;
}
