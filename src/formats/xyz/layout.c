#include "formats/xyz/layout.h"

#include "base/lines.h"
#include "formats/xyz/cells.h"
#include "formats/xyz/guess.h"
#include "formats/xyz/lookalikes.h"

enum { MOST_UNMARKED_TITLES = 3 };

// The lines before the first point.
struct preamble {
    span header;     // The last that names x, y and z, or empty.
    span last_title; // The last that is neither that, a comment nor a count. Or empty.
    int title_count;
    bool has_markup; // In any title.
    span rows;       // From the first point on.
};

// The whole lines of the head.
static span text_of(const file_head *head) {
    span text = without_byte_order_mark(head->bytes);
    bool goes_on = span_length(head->bytes) < head->file_size;
    while (goes_on && !span_is_empty(text) && text.end[-1] != '\n' && text.end[-1] != '\r') {
        text.end--;
    }
    return text;
}

// A bracket of the kinds that formats of models nest with, or a control code as in binary data.
static bool has_markup(span line) {
    for (const char *at = line.start; at < line.end; at++) {
        if (*at == '{' || *at == '<' || (is_blank(*at) && *at != ' ' && *at != '\t')) {
            return true;
        }
    }
    return false;
}

// Between blanks, a unit in brackets and a label such as "Columns:" are not names.
static void split_names(span line, char separator, struct row *names) {
    split_row(without_comment_marks(line), separator, names);
    int kept = 0;
    for (int i = 0; i < names->count; i++) {
        span name = names->cells[i];
        if (separator != ' ' || span_is_empty(name) ||
            !(*name.start == '(' || *name.start == '[' || name.end[-1] == ':')) {
            names->cells[kept++] = name;
        }
    }
    names->count = kept;
}

// Returns the number of names, or 0 unless x, y and z are among them. A header may have another
// separator than its rows.
static int parse_header(span line, cloud_columns *columns) {
    for (const char *separator = SEPARATORS; *separator; separator++) {
        struct row names;
        split_names(line, *separator, &names);
        *columns = find_cloud_columns(names.cells, names.count);
        if (has_three_columns(columns, CLOUD_X)) {
            return names.count;
        }
    }
    return 0;
}

bool repeats_header(span line, const struct layout *layout) {
    cloud_columns columns;
    return layout->is_named && parse_header(line, &columns) > 0 &&
           memcmp(&columns, &layout->columns, sizeof columns) == 0;
}

static bool begins_with_numbers(span line) {
    struct row row;
    split_row(line, choose_separator(line), &row);
    return count_numeric_cells(&row) >= 2 && is_numeric(row.cells[0]);
}

static int count_numbers(span line) {
    struct row row;
    split_row(line, choose_separator(line), &row);
    return count_numeric_cells(&row);
}

// Whatever comes before a header is a title, even if it has numbers, unless it begins with them.
static span find_header(span text) {
    span header = {text.start, text.start};
    while (!span_is_empty(text)) {
        span line = take_text_line(&text);
        cloud_columns columns;
        if (!is_comment(line) &&
            (begins_with_numbers(line) || (!span_is_empty(header) && count_numbers(line) >= 3))) {
            break;
        }
        bool may_replace = span_is_empty(header) || is_comment(header) || !is_comment(line);
        header = may_replace && parse_header(line, &columns) > 0 ? line : header;
    }
    return header;
}

// A first point with a bad value must not pass for a title, and be dropped without a word.
static bool may_be_point(span line, bool has_header) {
    int numbers = count_numbers(line);
    if (has_header || numbers != 2) {
        return numbers >= (has_header ? 1 : 3);
    }
    return choose_separator(line) != ' ' || begins_with_numbers(line);
}

// False if no line has a point.
static bool read_preamble(span text, struct preamble *preamble, struct layout *layout) {
    span header = find_header(text);
    *preamble = (struct preamble){.header = header, .last_title = span_of("")};
    for (layout->first_line = 1; !span_is_empty(text); layout->first_line++) {
        preamble->rows = text;
        span line = take_text_line(&text);
        if (is_filler(line) || (line.start == header.start && line.end == header.end)) {
            continue;
        }
        if (parse_count_line(line, &layout->count)) {
            layout->count_line = layout->first_line;
        } else if (line.start >= header.end && may_be_point(line, !span_is_empty(header))) {
            return true;
        } else {
            preamble->last_title = line;
            preamble->title_count++;
            preamble->has_markup |= has_markup(line);
        }
    }
    return false;
}

static int count_filled_cells(const struct row *row) {
    int count = row->count;
    while (count > 0 && span_is_empty(row->cells[count - 1])) {
        count--;
    }
    return count;
}

static int count_to_last_number(const struct row *row) {
    int count = row->count;
    while (count > 0 && !is_numeric(row->cells[count - 1])) {
        count--;
    }
    return count;
}

// A name with a blank in it would shift the columns after it, if blanks are the separator.
static bool header_fits(const struct layout *layout, const struct row *first) {
    return count_to_last_number(first) <= layout->width &&
           (layout->separator != ' ' || first->count >= layout->width ||
            layout->columns.of[CLOUD_X] == 0);
}

static bool refuse_header(span header, failure *why) {
    bool has_degrees = false;
    struct row names;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        split_names(header, *separator, &names);
        for (int i = 0; i < names.count; i++) {
            has_degrees |=
                span_is(names.cells[i], "lat") || span_begins(names.cells[i], "latitude");
        }
    }
    if (has_degrees) {
        return FAIL(why, "has latitudes and longitudes, not x and y: project the points to a grid "
                         "such as UTM");
    }
    return FAIL(why, "is not a table of points: its header \"%.*s\" names no x, y and z columns",
                SPAN_QUOTE(header));
}

// A title that has a cell for each column is a header of something else.
static bool guess_layout(const struct preamble *preamble, const struct row *first,
                         struct layout *layout, failure *why) {
    struct row names;
    split_names(preamble->last_title, layout->separator, &names);
    layout->width = count_filled_cells(first);
    if (count_filled_cells(&names) == layout->width) {
        return refuse_header(preamble->last_title, why);
    }
    if (layout->width < 3) {
        return FAIL(why, "line %zu: has only two values, and a point needs x, y and z",
                    layout->first_line);
    }
    layout->columns = guess_columns(preamble->rows, layout->separator, layout->count_line > 0);
    return has_three_columns(&layout->columns, CLOUD_X) ||
           FAIL(why, "has no header, and no three columns of numbers side by side: name the x, y "
                     "and z columns in a first line");
}

// Tabs may only be lining the columns up, alone or among spaces.
static bool are_tabs_padding(const struct row *row) {
    for (int i = 0; i < count_filled_cells(row); i++) {
        span word = peek_word(row->cells[i]);
        if (span_is_empty(word) || (word.end != row->cells[i].end && is_numeric(word))) {
            return true;
        }
    }
    return false;
}

// The row decides, unless it is a bad one or has numbers among the words of a cell.
static char find_separator(span header, span line) {
    char separator = choose_separator(line);
    for (const char *other = SEPARATORS; separator == ' ' && *other != ' '; other++) {
        struct row names;
        struct row cells;
        split_row(header, *other, &names);
        split_row(line, *other, &cells);
        if (names.count >= 3 && (cells.count == names.count || count_numbers(line) < 3)) {
            return *other;
        }
    }
    return separator;
}

static bool choose_columns(const struct preamble *preamble, struct layout *layout, failure *why) {
    span line = take_text_line(&(span){preamble->rows.start, preamble->rows.end});
    struct row first;
    layout->separator = find_separator(preamble->header, line);
    layout->width = parse_header(preamble->header, &layout->columns);
    split_row(line, layout->separator, &first);
    if (layout->separator == '\t' && first.count != layout->width && are_tabs_padding(&first)) {
        layout->separator = ' ';
        split_row(line, layout->separator, &first);
    }
    layout->is_named = layout->width > 0 && header_fits(layout, &first);
    if (layout->is_named) {
        return true;
    }
    if (layout->width > 0 && !is_comment(preamble->header)) {
        return FAIL(why, "line %zu: has %d values, but the header has %d names%s",
                    layout->first_line, count_filled_cells(&first), layout->width,
                    layout->separator == ',' ? ": commas cannot both separate values and be in them"
                                             : "");
    }
    return guess_layout(preamble, &first, layout, why);
}

// Whether the first line has only words, and the lines after it have as many cells.
static bool is_table_with_header(span text, span *header) {
    *header = take_text_line(&text);
    char separator = span_has(*header, ";") ? ';' : ',';
    struct row row;
    split_row(*header, separator, &row);
    int width = row.count;
    bool has_rows = false;
    bool is_table = count_filled_cells(&row) > 1 && count_numeric_cells(&row) == 0 &&
                    !is_comment(*header) && !has_markup(*header);
    while (is_table && !span_is_empty(text)) {
        span line = take_text_line(&text);
        split_row(line, separator, &row);
        has_rows |= row.count == width;
        is_table = row.count == width || is_filler(line);
    }
    return is_table && has_rows;
}

bool find_layout(const file_head *head, struct layout *layout, failure *why) {
    span text = text_of(head);
    const char *lookalike = head->is_text
                                ? describe_lookalike(text)
                                : "is not text, so it is not an XYZ, ASC or PTS point cloud";
    if (lookalike) {
        return FAIL(why, "%s", lookalike);
    }
    *layout = (struct layout){0};
    struct preamble preamble;
    if (read_preamble(text, &preamble, layout)) {
        return choose_columns(&preamble, layout, why);
    }
    span header;
    if (span_is_empty(preamble.header) && is_table_with_header(text, &header)) {
        return refuse_header(header, why);
    }
    return FAIL(why, "holds no points: no line%s has numbers for x, y and z",
                span_length(head->bytes) < head->file_size ? " near its start" : "");
}

// A few odd rows are allowed, so that the reader can say what is wrong with them. Between blanks
// they are more likely the faces of some other format.
static bool has_even_rows(span rows, char separator) {
    int width = 0;
    size_t even = 0;
    size_t odd = 0;
    struct row row;
    while (take_row(&rows, separator, &row)) {
        int count = separator == ' ' ? count_numeric_cells(&row) : row.count;
        width = even == 0 ? count : width;
        even += count == width ? 1 : 0;
        odd += count == width ? 0 : 1;
    }
    return width >= 3 && odd <= even / (separator == ' ' ? 20 : 4);
}

// OFF may leave out its keyword, and then begins with three counts.
static bool begins_like_off(span rows) {
    span first = take_text_line(&rows);
    double counts[4];
    return !span_has(first, ".") && take_numbers(&first, counts, 4) == 3 && counts[0] >= 100 &&
           counts[1] >= 1 && span_has(take_text_line(&rows), ".");
}

bool looks_like_table(const file_head *head) {
    span text = text_of(head);
    span header;
    if (!head->is_text || is_esri_grid(text) || is_table_with_header(text, &header)) {
        return head->is_text;
    }
    struct layout layout = {0};
    struct preamble preamble;
    bool has_points = read_preamble(text, &preamble, &layout);
    bool has_header = !span_is_empty(preamble.header) && !is_comment(preamble.header);
    if (!has_points || preamble.has_markup) {
        return has_header && preamble.title_count == 0;
    }
    span first = take_text_line(&(span){preamble.rows.start, preamble.rows.end});
    char separator = find_separator(preamble.header, first);
    // Between blanks, a word before the numbers is more likely a keyword than a label.
    if (is_blank(separator) && !begins_with_numbers(first)) {
        return has_header && (separator == '\t' || has_even_rows(preamble.rows, separator));
    }
    return has_header || (!has_markup(first) && preamble.title_count <= MOST_UNMARKED_TITLES &&
                          has_even_rows(preamble.rows, separator) && !begins_like_off(text));
}
