#include "formats/xyz/guess.h"

#include "base/lines.h"
#include "formats/xyz/cells.h"

enum { MOST_GUESSED = 16 };

typedef struct column_summary {
    double least, most;
    size_t numbers, words;
    bool has_fractions;
    bool ever_falls; // Or stays the same, from one row to the next.
    double distance; // From the next column, summed over the rows.
    // Rows in which this column and the next two are a vector of length 1, or of neither 1 nor 0.
    size_t unit_vectors, other_vectors;
    bool is_taken;
} column_summary;

typedef struct table_summary {
    column_summary columns[MOST_GUESSED];
    int width;
} table_summary;

static void note_value(column_summary *column, double value) {
    column->ever_falls |= column->numbers > 0 && value <= column->most;
    column->least = column->numbers > 0 ? fmin(column->least, value) : value;
    column->most = column->numbers > 0 ? fmax(column->most, value) : value;
    column->has_fractions |= value != floor(value);
    column->numbers++;
}

static void note_row(table_summary *table, const struct row *row) {
    double values[MOST_GUESSED + 2] = {0};
    for (int i = 0; i < table->width && i < row->count; i++) {
        if (parse_cell(row->cells[i], &(char){0}, &values[i]) && isfinite(values[i])) {
            note_value(&table->columns[i], values[i]);
            continue;
        }
        values[i] = 0;
        table->columns[i].words += is_numeric(row->cells[i]) || is_missing(row->cells[i]) ? 0 : 1;
    }
    for (int i = 0; i < table->width; i++) {
        column_summary *column = &table->columns[i];
        double length = pvy_length(pvy_xyz(values[i], values[i + 1], values[i + 2]));
        bool is_unit = fabs(length - 1) < 0.01;
        column->distance += fabs(values[i] - values[i + 1]);
        column->unit_vectors += is_unit ? 1 : 0;
        column->other_vectors += is_unit || length == 0 ? 0 : 1;
    }
}

static void summarize(span rows, char separator, table_summary *table) {
    struct row row;
    while (take_row(&rows, separator, &row)) {
        if (table->width == 0) {
            table->width = row.count < MOST_GUESSED ? row.count : MOST_GUESSED;
        }
        note_row(table, &row);
    }
}

// Whether these columns are there, hold numbers, and have no meaning yet.
static bool are_free(const table_summary *table, int first, int count) {
    bool all_free = first + count <= table->width;
    for (int i = first; all_free && i < first + count; i++) {
        const column_summary *column = &table->columns[i];
        all_free = column->numbers > 0 && column->numbers >= column->words && !column->is_taken;
    }
    return all_free;
}

// Three columns as one.
static column_summary join_three(const column_summary *three) {
    return (column_summary){.least = fmin(three[0].least, fmin(three[1].least, three[2].least)),
                            .most = fmax(three[0].most, fmax(three[1].most, three[2].most)),
                            .has_fractions = three[0].has_fractions || three[1].has_fractions ||
                                             three[2].has_fractions};
}

// The primary colours have length 1 too. Of those, only blue throughout is more likely a normal.
static bool are_normals(const table_summary *table, int first) {
    if (!are_free(table, first, 3)) {
        return false;
    }
    const column_summary *three = &table->columns[first];
    column_summary all = join_three(three);
    return three->unit_vectors > 20 * three->other_vectors &&
           (all.least < 0 || all.has_fractions || (three[0].most == 0 && three[1].most == 0));
}

// A lidar's intensity, return number and number of returns are three whole numbers too.
static bool are_colors(const table_summary *table, int first) {
    if (!are_free(table, first, 3)) {
        return false;
    }
    const column_summary *three = &table->columns[first];
    column_summary all = join_three(three);
    bool are_returns = three[0].most > 31 && three[1].least >= 1 && three[2].least >= 1 &&
                       three[1].most <= 15 && three[2].most <= 15;
    return all.least >= 0 && all.most <= (all.has_fractions ? 1 : 65535) && !are_returns;
}

// Four columns could be an intensity and a colour, or a colour and something else. An alpha is 255
// throughout, and a colour's channels are more like each other than like a fourth value.
static bool has_color_first(const column_summary *four) {
    if (four[3].least == four[3].most) {
        return four[3].most == 255;
    }
    return 2 * four[0].distance < four[2].distance;
}

static int find_colors(const table_summary *table, int after, bool is_pts) {
    for (int first = after; first < table->width; first++) {
        if (!are_colors(table, first)) {
            continue;
        }
        bool may_be_later = first == after && are_colors(table, first + 1) &&
                            (is_pts || !are_free(table, first + 4, 2));
        return may_be_later && (is_pts || !has_color_first(&table->columns[first])) ? first + 1
                                                                                    : first;
    }
    return NO_COLUMN;
}

// From the right, since a colour's last channel could pass for a normal's first.
static int find_normals(const table_summary *table) {
    int first = table->width - 3;
    while (first >= 0 && !are_normals(table, first)) {
        first--;
    }
    return first >= 0 ? first : NO_COLUMN;
}

// Point numbers are whole and rising. So may x be, on a grid, but then y is whole as well.
static bool has_point_numbers(const table_summary *table) {
    const column_summary *columns = table->columns;
    return are_free(table, 0, 4) && columns[0].numbers >= 3 && !columns[0].has_fractions &&
           !columns[0].ever_falls && columns[0].least >= 0 && columns[1].has_fractions &&
           columns[2].has_fractions && columns[1].least < columns[1].most;
}

static int find_positions(const table_summary *table) {
    for (int first = has_point_numbers(table) ? 1 : 0; first < table->width; first++) {
        if (are_free(table, first, 3)) {
            return first;
        }
    }
    return NO_COLUMN;
}

static void take_three(table_summary *table, int first, int *columns) {
    for (int i = 0; first != NO_COLUMN && i < 3; i++) {
        table->columns[first + i].is_taken = true;
        columns[i] = first + i;
    }
}

cloud_columns guess_columns(span rows, char separator, bool is_pts) {
    table_summary table = {0};
    summarize(rows, separator, &table);
    cloud_columns columns = no_cloud_columns();
    int x = find_positions(&table);
    if (x == NO_COLUMN) {
        return columns;
    }
    for (int i = 0; i < x; i++) {
        table.columns[i].is_taken = true;
    }
    take_three(&table, x, &columns.of[CLOUD_X]);
    take_three(&table, find_normals(&table), &columns.of[CLOUD_NORMAL_X]);
    take_three(&table, find_colors(&table, x + 3, is_pts), &columns.of[CLOUD_RED]);
    // Only the first of the others is a likely intensity, and not if it is sometimes a word.
    if (are_free(&table, x + 3, 1) && table.columns[x + 3].words == 0) {
        columns.of[CLOUD_INTENSITY] = x + 3;
    }
    return columns;
}
