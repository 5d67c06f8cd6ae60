// The cells of a row of delimited text.
#ifndef FORMATS_XYZ_CELLS_H
#define FORMATS_XYZ_CELLS_H

#include "base/span.h"

enum { MOST_COLUMNS = 256 }; // Later ones are not looked at.

// In the order in which they are tried. A space stands for any run of blanks.
#define SEPARATORS ";|,\t "

struct row {
    span cells[MOST_COLUMNS]; // Trimmed, and without their quotes.
    int count;
};

void split_row(span line, char separator, struct row *row);

// The first of SEPARATORS that gives three numbers, or else the most.
char choose_separator(span line);

// Reads a cell that is all one number. `mark` is the file's decimal mark. While that is 0, a point
// and a comma will both do, and the first to come sets it.
bool parse_cell(span cell, char *mark, double *value);

// The fast path, for a line that is nothing but numbers. Returns how many, or 0 for any other line.
int parse_plain_row(span line, char separator, char mark, double values[MOST_COLUMNS]);

// True of a number, and also of one that parse_cell refuses for its thousands separators.
bool is_numeric(span cell);

int count_numeric_cells(const struct row *row);

// An empty cell, a word that stands for one, or a spreadsheet's error.
bool is_missing(span cell);

// The line without the marks of a comment at its start.
span without_comment_marks(span line);

bool is_comment(span line);

// True of a comment, and of a line that has only blanks and separators.
bool is_filler(span line);

// True of a line that has only a whole number.
bool parse_count_line(span line, size_t *count);

// Takes lines up to the next that is neither filler nor a count, and splits it. False at the end.
bool take_row(span *text, char separator, struct row *row);

#endif
