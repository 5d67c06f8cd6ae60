// Finding the runs of plain vertices and triangles in a 3MF part's text, which need no XML parser.
//
// A plain element is <vertex x="1" y="2" z="3"/> or <triangle v1="0" v2="1" v3="2"/>, to the letter
// but for a space before the slash. The text alone cannot tell whether one stands in a comment or
// in a foreign element. So a run is only what follows a first such element, its leader, and counts
// only if the XML parser takes that leader for an element.
#ifndef FORMATS_3MF_PLAIN_ELEMENTS_H
#define FORMATS_3MF_PLAIN_ELEMENTS_H

#include "base/array.h"
#include "base/span.h"

#include <stdint.h>

typedef enum plain_kind { PLAIN_VERTICES, PLAIN_TRIANGLES } plain_kind;

typedef struct plain_run {
    const char *leader;
    span text; // From the leader's end to the last element's.
    size_t line_ends;
    plain_kind kind;
    size_t first, count; // In the array of that kind.
} plain_run;

typedef struct plain_elements {
    ARRAY(plain_run) runs;
    ARRAY(double[3]) vertices;
    ARRAY(uint32_t[3]) triangles;
} plain_elements;

enum { PLAIN_PADDING = 16 };

// Replaces what was found before. The text is followed by PLAIN_PADDING zero bytes. If memory runs
// out, fewer are found.
void find_plain_elements(span text, plain_elements *found);

void plain_elements_free(plain_elements *found);

#endif
