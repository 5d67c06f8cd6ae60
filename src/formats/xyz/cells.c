#include "formats/xyz/cells.h"

#include "base/array.h"
#include "base/lines.h"

#include <ctype.h>

static bool is_one_of(char byte, const char *bytes) {
    return byte != '\0' && strchr(bytes, byte) != NULL;
}

static const char *skip_spaces(const char *at, const char *end) {
    while (at < end && *at == ' ') {
        at++;
    }
    return at;
}

// A separator inside quotes is part of the cell. A doubled quote closes and opens them again.
static const char *find_cell_end(span text, char separator) {
    const char *at = skip_spaces(text.start, text.end);
    while (at < text.end && *at == '"') {
        const char *closing = memchr(at + 1, '"', (size_t)(text.end - at - 1));
        at = closing ? closing + 1 : at + 1;
    }
    if (separator == ' ') {
        return take_word(&(span){at > text.start ? at - 1 : at, text.end}).end;
    }
    const char *end = memchr(at, separator, (size_t)(text.end - at));
    return end ? end : text.end;
}

void split_row(span line, char separator, struct row *row) {
    for (row->count = 0; row->count < MOST_COLUMNS; line.start++) {
        if (separator == ' ') {
            skip_blanks(&line);
            if (span_is_empty(line)) {
                return;
            }
        }
        span cell = {line.start, find_cell_end(line, separator)};
        row->cells[row->count++] = span_trimmed(span_unquoted(span_trimmed(cell)));
        line.start = cell.end;
        if (span_is_empty(line)) {
            return;
        }
    }
}

char choose_separator(span line) {
    char best = ' ';
    int most = 0;
    for (const char *separator = SEPARATORS; *separator && most < 3; separator++) {
        struct row row;
        split_row(line, *separator, &row);
        int count = count_numeric_cells(&row);
        if (count > most && row.count > 1) {
            most = count;
            best = *separator;
        }
    }
    return best;
}

bool parse_cell(span cell, char *mark, double *value) {
    if (*mark == '\0') {
        for (const char *at = cell.start; at < cell.end && *mark == '\0'; at++) {
            if (*at == '.' || *at == ',') {
                *mark = *at;
            }
        }
    }
    const char *after = parse_decimal(cell.start, cell.end, *mark == ',' ? ',' : '.', value);
    if (after && after < cell.end && *after == '#') {
        after = skip_visual_c_non_number(after, cell.end, value);
    }
    return after == cell.end;
}

int parse_plain_row(span line, char separator, char mark, double values[MOST_COLUMNS]) {
    const char *at = line.start;
    for (int count = 0; count < MOST_COLUMNS; count++) {
        at = parse_decimal(skip_spaces(at, line.end), line.end, mark, &values[count]);
        if (!at || skip_spaces(at, line.end) == line.end) {
            return at ? count + 1 : 0;
        }
        if (*at++ != separator) {
            break;
        }
    }
    return 0;
}

bool is_numeric(span cell) {
    double value = 0;
    if (parse_cell(cell, &(char){0}, &value)) {
        return true;
    }
    span digits = cell;
    digits.start += span_begins(cell, "-") ? 1 : 0;
    for (const char *at = digits.start; at < digits.end; at++) {
        if (!isdigit((unsigned char)*at) && (at == digits.start || !is_one_of(*at, ".,'"))) {
            return false;
        }
    }
    return !span_is_empty(digits);
}

int count_numeric_cells(const struct row *row) {
    int count = 0;
    for (int i = 0; i < row->count; i++) {
        count += is_numeric(row->cells[i]) ? 1 : 0;
    }
    return count;
}

static bool begins_with_spreadsheet_error(span text) {
    static const char *const errors[] = {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(errors) && !found; i++) {
        found = span_begins(text, errors[i]);
    }
    return found;
}

bool is_missing(span cell) {
    return span_is_empty(cell) || span_among(cell, "na n/a null none -") ||
           begins_with_spreadsheet_error(cell);
}

span without_comment_marks(span line) {
    while (!span_is_empty(line) && (*line.start == ' ' || is_one_of(*line.start, "#/%"))) {
        line.start++;
    }
    return line;
}

bool is_comment(span line) {
    skip_blanks(&line);
    return (span_begins(line, "#") && !begins_with_spreadsheet_error(line)) ||
           span_begins(line, "//") || span_begins(line, "%");
}

static void skip_padding(span *line) {
    while (!span_is_empty(*line) && (is_blank(*line->start) || is_one_of(*line->start, ";|,\""))) {
        line->start++;
    }
}

bool is_filler(span line) {
    span rest = line;
    skip_padding(&rest);
    return span_is_empty(rest) || is_comment(line);
}

bool parse_count_line(span line, size_t *count) {
    const size_t most_digits = 15;
    line = span_trimmed(line);
    line.start += span_begins(line, "\"") ? 1 : 0;
    size_t digits = 0;
    size_t value = 0;
    for (; digits < most_digits && line.start < line.end && isdigit((unsigned char)*line.start);
         digits++) {
        value = 10 * value + (size_t)(*line.start++ - '0');
    }
    skip_padding(&line);
    if (digits == 0 || !span_is_empty(line)) {
        return false;
    }
    *count = value;
    return true;
}

bool take_row(span *text, char separator, struct row *row) {
    while (!span_is_empty(*text)) {
        span line = take_text_line(text);
        if (!is_filler(line) && !parse_count_line(line, &(size_t){0})) {
            split_row(line, separator, row);
            return true;
        }
    }
    return false;
}
