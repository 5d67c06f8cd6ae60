// A quicker way through the PNG that most textures are: RGB or RGBA, 8 bits, and not interlaced.
//
// libspng and zlib took half of a textured model's time. This way takes only flawless data, so
// libspng still judges all the rest.
#ifndef IMAGE_PNG_TRUECOLOR_H
#define IMAGE_PNG_TRUECOLOR_H

#include "image/decoders.h"

typedef struct filtered_rows {
    // Its pixels are null, or are where the rows will go. Their far end may then hold `bytes`,
    // which the rows never overtake.
    image_level size;
    size_t channels; // 3 or 4.
    uint8_t *bytes;  // Each row begins with its filter's number.
    void *owned;     // Released with free.
} filtered_rows;

// Fills in the last two, from a file whose chunks before the data are sound. False if it has any
// flaw, if it is too large to be held whole, or if memory ran out.
bool inflate_truecolor(span file, filtered_rows *rows);

// As decode_rows.
bool unfilter_truecolor(const filtered_rows *rows, row_function *take, void *context, failure *why);

#endif
