#include "formats/xyz/lookalikes.h"

#include "base/lines.h"
#include "formats/xyz/cells.h"

#include <ctype.h>

enum { LAST_ATOMIC_NUMBER = 118 };

bool is_esri_grid(span text) {
    return span_among(peek_word(text), "ncols nrows");
}

static bool is_element_symbol(span word) {
    return (span_length(word) == 1 || span_length(word) == 2) &&
           isalpha((unsigned char)word.start[0]) && isalpha((unsigned char)word.end[-1]);
}

// It has a count, a line of comment, and then a symbol or an atomic number before each position.
static bool is_molecule(span text) {
    size_t number = 0;
    if (!parse_count_line(take_text_line(&text), &number)) {
        return false;
    }
    span comment = take_text_line(&text);
    span atom = take_text_line(&text);
    span element = take_word(&atom);
    bool has_fractions = span_has(atom, ".");
    double values[4];
    int value_count = take_numbers(&atom, values, 4);
    if (is_element_symbol(element)) {
        return value_count >= 3;
    }
    return value_count == 3 && has_fractions && parse_count_line(element, &number) && number >= 1 &&
           number <= LAST_ATOMIC_NUMBER && !is_comment(comment) &&
           !span_among(peek_word(comment), "x id") && take_numbers(&comment, values, 3) < 3;
}

const char *describe_lookalike(span text) {
    if (span_has(text, "-----BEGIN PGP")) {
        return "is a PGP key, signature or message, not a point cloud";
    }
    if (is_esri_grid(text)) {
        return "is an ESRI ASCII grid, not a point cloud: convert it with `gdal_translate -of XYZ`";
    }
    if (is_molecule(text)) {
        return "is a molecule in chemistry's XYZ format, not a point cloud";
    }
    return NULL;
}
