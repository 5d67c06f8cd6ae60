// Parsing JSON. Jansson's parser drops bytes or crashes if an allocation fails, so it gets its
// memory from an arena here, which leaves the parser at the first failure.
#ifndef FORMATS_JSON_DOCUMENT_H
#define FORMATS_JSON_DOCUMENT_H

#include "base/failure.h"
#include "base/span.h"

#include <jansson.h>

// Its values must be neither changed nor released one by one.
typedef struct json_document {
    json_t *root; // Null if the text is not JSON, and `error` then says why.
    json_error_t error;
    struct arena_block *blocks;
} json_document;

// `flags` are json_loadb's. False if memory ran out. The document must be freed either way.
bool json_document_parse(json_document *document, span text, size_t flags, failure *why);
void json_document_free(json_document *document);

#endif
