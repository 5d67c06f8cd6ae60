// What the start of a text file shows of its points: where they begin, and how they are written.
#ifndef FORMATS_XYZ_LAYOUT_H
#define FORMATS_XYZ_LAYOUT_H

#include "formats/cloud.h"

struct layout {
    size_t first_line; // Of the first point, from 1.
    size_t count_line; // Of a count of points before that, or 0.
    size_t count;
    char separator;
    int width; // How many columns the header has, or else the first point.
    cloud_columns columns;
    bool is_named; // A header gave the columns. Otherwise they are guessed.
};

// Fails with the cause if the text is not a table of points.
bool find_layout(const file_head *head, struct layout *layout, failure *why);

// Whether the file is a table of points, or some other table that find_layout can say more about.
// False of the other formats of models, even those that are mostly rows of numbers.
bool looks_like_table(const file_head *head);

// Whether the line names x, y and z in these same columns.
bool repeats_header(span line, const struct layout *layout);

#endif
